// Package embed gives data a few coordinates, so that it can be drawn.
//
// Every method is a struct that implements [Method], and whose zero value works:
//
//	r, err := embed.TSNE{}.Embed(ctx, space)
//	r, err := embed.Isomap{Settings: embed.Settings{Dim: 3}}.Embed(ctx, space)
//
// The space is any [metric.Space]. Package quality says how far the result can be
// trusted, and [Interpolate] carries further points into it.
//
// # Methods
//
//   - Projections: [PCA] and [MDS].
//   - All distances: [SMACOF] and [Sammon].
//   - Short distances: [CCA] and [LocalMDS].
//   - Unfolding along a graph: [Isomap], [CDA], [MVU] and [Eigenmaps].
//   - Neighbourhoods: [TSNE], [SNE] and [NeRV].
//
// Package som adds self-organising maps. The graph methods take a [Neighborhood].
// The methods that work from all distances have a Geodesic field, which makes them
// measure along such a graph; [Neighborhood.Distances] does that for any other.
//
// # Hard input
//
// Copies of a row get the same place. Without a graph, PCA, MDS and SMACOF count
// every copy; otherwise copies count once. Constant data goes to the origin. Each
// component of a disconnected graph is embedded alone, and they are laid side by
// side.
//
// A method that is quadratic in the rows has a Landmarks field. Past a few thousand
// rows it embeds only that many, and places the others from them. The default
// goes by the rows of all components, and is lower along a large graph. A table that
// would pass [Settings.MemoryLimit] is refused with [metric.ErrTooLarge].
//
// # The name
//
// The standard library has a package embed too. A file that needs both imports one
// under an alias, or the standard one as _.
package embed

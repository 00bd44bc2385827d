package main

import (
	"maps"
	"slices"

	"github.com/skeleton/skeleton/embed"
	"github.com/skeleton/skeleton/embed/som"
)

var methods = map[string]func(t tuning) embed.Method{
	"pca": func(t tuning) embed.Method { return embed.PCA{Settings: t.Settings, MaxIterations: t.iterations()} },
	"mds": func(t tuning) embed.Method {
		return embed.MDS{Settings: t.Settings, Landmarks: t.landmarks(), Geodesic: t.geodesic()}
	},
	"smacof": func(t tuning) embed.Method {
		return embed.SMACOF{Settings: t.Settings, MaxIterations: t.iterations(), Landmarks: t.landmarks(), Geodesic: t.geodesic()}
	},
	"sammon": func(t tuning) embed.Method {
		return embed.Sammon{Settings: t.Settings, MaxIterations: t.iterations(), Landmarks: t.landmarks(), Geodesic: t.geodesic()}
	},
	"cca": func(t tuning) embed.Method {
		return embed.CCA{Settings: t.Settings, Epochs: t.iterations(), Landmarks: t.landmarks(), Geodesic: t.geodesic()}
	},
	"cda": func(t tuning) embed.Method {
		return embed.CDA{Settings: t.Settings, Neighborhood: t.graph(), Epochs: t.iterations(), Landmarks: t.landmarks()}
	},
	"local-mds": func(t tuning) embed.Method {
		return embed.LocalMDS{Settings: t.Settings, Lambda: t.lambda(), Epochs: t.iterations(), Landmarks: t.landmarks(), Geodesic: t.geodesic()}
	},
	"isomap": func(t tuning) embed.Method {
		return embed.Isomap{Settings: t.Settings, Neighborhood: t.graph(), Landmarks: t.landmarks()}
	},
	"eigenmaps": func(t tuning) embed.Method { return embed.Eigenmaps{Settings: t.Settings, Neighborhood: t.graph()} },
	"mvu": func(t tuning) embed.Method {
		return embed.MVU{Settings: t.Settings, Neighborhood: t.graph(), MaxIterations: t.iterations(), Landmarks: t.landmarks()}
	},
	"sne": func(t tuning) embed.Method {
		return embed.SNE{Settings: t.Settings, Perplexity: t.perplexity(), MaxIterations: t.iterations(), Landmarks: t.landmarks(), Geodesic: t.geodesic()}
	},
	"tsne": func(t tuning) embed.Method {
		return embed.TSNE{Settings: t.Settings, Perplexity: t.perplexity(), MaxIterations: t.iterations()}
	},
	"nerv": func(t tuning) embed.Method {
		return embed.NeRV{Settings: t.Settings, Lambda: t.lambda(), Perplexity: t.perplexity(), MaxIterations: t.iterations(), Landmarks: t.landmarks(), Geodesic: t.geodesic()}
	},
	"som": func(t tuning) embed.Method { return som.SOM{Settings: t.Settings, Epochs: t.iterations()} },
	"xom": func(t tuning) embed.Method {
		return som.XOM{Settings: t.Settings, Epochs: t.iterations(), Landmarks: t.landmarks()}
	},
	"ne-xom": func(t tuning) embed.Method {
		return som.NEXOM{Settings: t.Settings, Epochs: t.iterations(), Landmarks: t.landmarks()}
	},
}

func methodNames() []string { return slices.Sorted(maps.Keys(methods)) }

package kernel

// TileWidth is the number of columns that a [Tile] takes at once.
const TileWidth = 8

// A Tile is the operands of a matrix product. C is Rows by Cols, A is Rows by
// Depth, and B is Depth by Cols. Entry (i, k) of A is A[i*RowStep+k*DepthStep].
type Tile struct {
	C, A, B                              []float64
	Rows, Cols, Depth                    int
	CStride, RowStep, DepthStep, BStride int
}

// edgeMask selects the first n of TileWidth columns, from index TileWidth-n.
var edgeMask = [2 * TileWidth]int64{-1, -1, -1, -1, -1, -1, -1, -1}

// AddProduct adds AB to C.
func (t *Tile) AddProduct() {
	if !useAVX2 {
		t.addProduct()
		return
	}
	t.inStrips(addProduct4AVX2, addProduct1AVX2)
}

func (t *Tile) addProduct() {
	for i := range t.Rows {
		for k := range t.Depth {
			addScaled(t.C[i*t.CStride:][:t.Cols], t.A[i*t.RowStep+k*t.DepthStep], t.B[k*t.BStride:])
		}
	}
}

// SquaredDistances sets entry (i, j) of C to the squared distance between row i
// of A and column j of B. Depth is at least 1.
func (t *Tile) SquaredDistances() {
	if !useAVX2 {
		t.squaredDistances()
		return
	}
	t.inStrips(distances4AVX2, distances1AVX2)
}

func (t *Tile) squaredDistances() {
	for i := range t.Rows {
		sums := t.C[i*t.CStride:][:t.Cols]
		clear(sums)
		for k := range t.Depth {
			x := t.A[i*t.RowStep+k*t.DepthStep]
			for j, y := range t.B[k*t.BStride:][:len(sums)] {
				sums[j] += (x - y) * (x - y)
			}
		}
	}
}

// A strip computes a fixed number of rows of a tile. Its steps are in bytes.
type strip = func(c, a, b *float64, cols, depth, cStride, rowStep, depthStep, bStride int, mask *int64)

func (t *Tile) inStrips(four, one strip) {
	if t.Rows == 0 || t.Cols == 0 || t.Depth == 0 {
		return
	}
	// The assembly checks no bounds.
	_, _, _ = t.C[(t.Rows-1)*t.CStride+t.Cols-1], t.A[(t.Rows-1)*t.RowStep+(t.Depth-1)*t.DepthStep], t.B[(t.Depth-1)*t.BStride+t.Cols-1]
	mask := &edgeMask[TileWidth-t.Cols%TileWidth]
	for i := 0; i < t.Rows; {
		run, rows := four, 4
		if t.Rows-i < 4 {
			run, rows = one, 1
		}
		run(&t.C[i*t.CStride], &t.A[i*t.RowStep], &t.B[0], t.Cols, t.Depth, 8*t.CStride, 8*t.RowStep, 8*t.DepthStep, 8*t.BStride, mask)
		i += rows
	}
}

package search

import (
	"encoding/binary"
	"math"
	"slices"
)

func codeSize(dimension int) int { return dimension + 4 }

func addScaled(dst, src []float32, w float32) {
	for i, x := range src {
		dst[i] += w * x
	}
}

func appendCode(dst []byte, vector []float32) []byte {
	var peak, squares float32
	for _, x := range vector {
		peak, squares = max(peak, x, -x), squares+x*x
	}
	peak = max(peak, 1e-20)
	dst = binary.LittleEndian.AppendUint32(dst, math.Float32bits(peak/127/float32(math.Sqrt(float64(squares)+1e-20))))
	for _, x := range vector {
		dst = append(dst, byte(int8(math.Round(float64(x/peak*127)))))
	}
	return dst
}

// chooseByMeaning gives the candidates the cosine of their vectors with the query's.
func (r *ranking) chooseByMeaning(q *Query) {
	query := q.Vector
	if query == nil && q.Model != nil {
		query = make([]float32, q.Model.Dimension())
		for _, c := range r.concepts {
			addScaled(query, q.Model.WordVector(c.word), 1)
		}
	}
	scale := func(code []byte) float32 { return math.Float32frombits(binary.LittleEndian.Uint32(code)) }
	probe := appendCode(nil, query)
	for i := range r.candidates {
		c := &r.candidates[i]
		if row, ok := slices.BinarySearch(c.layer.embedded, c.local); ok && c.layer.dimension == len(query) {
			code, dot := c.layer.vectors[row*len(probe):][:len(probe)], 0
			for j := 4; j < len(code); j++ {
				dot += int(int8(code[j])) * int(int8(probe[j]))
			}
			c.meaning = float32(dot) * scale(code) * scale(probe)
		}
	}
}

package search

import "math"

// evidence is what the query's words have found in one passage or file.
type evidence struct {
	score float32 // BM25F
	cover float32 // the rarity of the words found, however often
	name  float32 // how many words of its name were asked for
	path  float32 // for a file: the rarity of the words found in its name
}

func (e *evidence) add(f evidence) {
	e.score += f.score
	e.cover += f.cover
	e.name += f.name
	e.path += f.path
}

// A tally sums, for each passage or file, the best match of each concept.
type tally struct {
	cells   []tallyCell
	touched []uint32
}

type tallyCell struct {
	sum, best evidence
	concept   uint32 // that best is of, counting from 1
}

func (t *tally) reset(size uint32) {
	for _, i := range t.touched {
		t.cells[i] = tallyCell{}
	}
	t.touched = t.touched[:0]
	if len(t.cells) < int(size) {
		t.cells = make([]tallyCell, size+size/8)
	}
}

func (t *tally) offer(i, concept uint32, e evidence) {
	cell := &t.cells[i]
	if cell.concept == concept {
		best := &cell.best
		*best = evidence{max(best.score, e.score), max(best.cover, e.cover), max(best.name, e.name), max(best.path, e.path)}
		return
	}
	if cell.concept == 0 {
		t.touched = append(t.touched, i)
	}
	cell.sum.add(cell.best)
	cell.best, cell.concept = e, concept
}

func (t *tally) total(i uint32) evidence {
	total := t.cells[i].sum
	total.add(t.cells[i].best)
	return total
}

func rarity(having int, among int64) float32 {
	return float32(math.Log(1 + (float64(among)-float64(having)+0.5)/(float64(having)+0.5)))
}

// matchKeywords scores every passage and file that has a word of the question.
func (r *ranking) matchKeywords() {
	t := r.index.totals
	r.perDocWord = float32(t.Documented) / float32(max(t.DocWords, 1))
	r.perBodyWord = float32(t.Passages) / float32(max(t.BodyWords, 1))
	r.perFileWord = float32(t.Files) / float32(max(t.BodyWords+t.DocWords, 1))
	for i := range r.concepts {
		c := &r.concepts[i]
		// A stand-in is worth no more than the word itself, however rare it is.
		var passageLimit, fileLimit float32
		for j, v := range c.variants {
			passages, files := r.loadPostings(v.term)
			inPassages, inFiles := rarity(passages, t.Passages), rarity(files, t.Files)
			if j == 0 {
				passageLimit, fileLimit = inPassages, inFiles
			}
			if passages > 0 {
				inPassages = min(inPassages, passageLimit)
				c.rarity = max(c.rarity, inPassages*v.weight)
				r.scorePostings(uint32(i+1), v.weight, inPassages, min(inFiles, fileLimit))
			}
		}
		r.fullCover += c.rarity
	}
}

// loadPostings decodes a term's live postings, and counts the passages and files that have it.
func (r *ranking) loadPostings(term string) (passages, files int) {
	r.postings, r.layerEnds = r.postings[:0], r.layerEnds[:0]
	for i := range r.index.layers {
		l := &r.index.layers[i]
		start := len(r.postings)
		all := l.appendPostings(r.postings, term)
		r.postings = all[:start]
		lastFile := uint32(math.MaxUint32)
		for _, p := range all[start:] {
			file := l.extents[p.passage].File
			if l.replaced != nil && l.replaced[file] {
				continue
			}
			r.postings = append(r.postings, p)
			if file != lastFile {
				files, lastFile = files+1, file
			}
		}
		r.layerEnds = append(r.layerEnds, len(r.postings))
	}
	return len(r.postings), files
}

func (r *ranking) scorePostings(concept uint32, weight, inPassages, inFiles float32) {
	start := 0
	for i, end := range r.layerEnds {
		l, list := &r.index.layers[i], r.postings[start:end]
		start = end
		for len(list) > 0 {
			file := l.extents[list[0].passage].File
			record := &l.files[file]
			inPath := list[0].counts.has(inFileName)*r.FileName + list[0].counts.has(inFolder)*r.Folder
			var found evidence
			found.name = list[0].counts.has(inFileName) * weight
			found.path = max(found.name, list[0].counts.has(inFolder)*weight*r.Folder) * inPassages
			var inFile float32
			for ; len(list) > 0 && list[0].passage < record.End; list = list[1:] {
				c := list[0].counts
				frequency := r.frequency(c, l.extents[list[0].passage].Lengths) + inPath
				r.passages.offer(l.firstPassage+list[0].passage, concept, evidence{
					score: weight * inPassages * frequency / (frequency + r.Saturation),
					cover: weight * inPassages,
					name:  weight * c.has(inName),
				})
				inFile += float32(c.body()+c.prose()+c.doc()) + c.has(inName)*r.FileNames
			}
			size := float32(record.Totals.BodyWords+record.Totals.DocWords) * r.perFileWord
			inFile = inFile/(1+r.FileNorm*(size-1)) + inPath*r.FileNames
			found.score = weight * inFiles * inFile / (inFile + r.FileSaturation)
			r.files.offer(l.firstFile+file, concept, found)
		}
	}
}

// frequency weighs the occurrences of a word by their fields and the lengths of those.
func (r *ranking) frequency(c counts, l lengths) float32 {
	const usualName = 2 // words
	f := (r.Body*float32(c.body()) + r.Prose*float32(c.prose())) / (1 + r.BodyNorm*(float32(l.Body)*r.perBodyWord-1))
	if c&^(inBody|inProse) == 0 {
		return f
	}
	f += r.Doc * float32(c.doc()) / (1 + r.DocNorm*(float32(l.Doc)*r.perDocWord-1))
	f += r.Name * c.has(inName) / (1 + r.NameNorm*(float32(l.Name)/usualName-1))
	return f + r.Summary*c.has(inSummary) + r.Signature*c.has(inSignature) + r.Owner*c.has(inOwner)
}

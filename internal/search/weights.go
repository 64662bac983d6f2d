package search

// weights are the parameters of ranking.
type weights struct {
	// How much one occurrence in each field counts, and how soon occurrences saturate.
	Name, Owner, Signature, Summary, Doc, Prose, Body, FileName, Folder float32
	Saturation, DocNorm, BodyNorm, NameNorm                             float32
	// How much each kind of stand-in counts against the word that was asked.
	Spelling, Synonym, Compound, Prefix, Typo float32
	// The evidence that is added to the keyword score.
	NameCover, Cover, Meaning, File, Path, Flow, Type, Uses, Exact, Mention float32
	FileSaturation, FileNorm, FileNames                                     float32
	// The share of its score that a lesser kind of code loses.
	Test, Example, Generated, Bodiless, Range, Value, Class, Internal float32
	// Repeat is the share that a passage loses for each better one in its file.
	Repeat      float32
	QueryRarity float32
}

var standardWeights = weights{
	Name: 3, Owner: 1, Signature: 0.5, Summary: 1, Doc: 1, Prose: 0.7, Body: 0.5, FileName: 1, Folder: 0.5,
	Saturation: 1.5, DocNorm: 0.5, BodyNorm: 0.6, NameNorm: 0.3,
	Spelling: 0.8, Synonym: 0.4, Compound: 0.5, Prefix: 0.3, Typo: 0.8,
	NameCover: 0.15, Cover: 0.1, Meaning: 0.6, File: 0.4, Path: 0.3, Flow: 0.05, Type: 0.05, Uses: 0.02, Exact: 2, Mention: 0.3,
	FileSaturation: 2, FileNorm: 0.5, FileNames: 3,
	Test: 0.5, Example: 0.4, Generated: 0.3, Bodiless: 0.2, Range: 0.25, Value: 0.2, Class: 0, Internal: 0,
	Repeat: 0.1,
}

package search

// weights are the parameters of ranking.
type weights struct {
	// How much one occurrence in each field counts, and how soon occurrences saturate.
	Name, Owner, Signature, Summary, Doc, Prose, Body, FileName, Folder float32
	Saturation, DocNorm, BodyNorm, NameNorm                             float32
	// How much each kind of stand-in counts against the word that was asked.
	Spelling, Synonym, Compound, Prefix, Typo float32
	// The evidence that is added to the keyword score.
	Meaning, File, Flow, Type, Uses, Exact, Mention float32
	FileSaturation, FileNorm, FileNames             float32
	// The share of its score that a lesser kind of code loses.
	Test, Example, Generated, Bodiless, Range, Value, Class, Internal float32
	// Repeat is the share that a passage loses for each better one in its file.
	Repeat                                                                                                                              float32
	X, Y, Z, PathCover, PathFirst, Tiny, TinySize, Crowd, RepeatPower, RarityPower, Decay, Chain, ActPath, ActRepeat, ActClass, ActFile float32
}

var standardWeights = weights{
	Name: 3, Owner: 1.5, Signature: 0.5, Summary: 1, Doc: 1, Prose: 1, Body: 1, FileName: 1.5, Folder: 0.5,
	Saturation: 1.5, DocNorm: 0.5, BodyNorm: 0.4, NameNorm: 0.3,
	Spelling: 0.8, Synonym: 0.8, Compound: 0.5, Prefix: 0.3, Typo: 0.8,
	Meaning: 1.2, File: 0.5, Flow: 0, Type: 0, Uses: 0, Exact: 3, Mention: 0.3,
	FileSaturation: 2, FileNorm: 0.5, FileNames: 3,
	Test: 1, Example: 0.6, Generated: 0.4, Bodiless: 0.5, Range: 0.3, Value: 0.5, Class: 0.3, Internal: 0,
	Repeat: 0.2, RepeatPower: 1, Chain: 0.8, Decay: 0.1,
	PathCover: 0.5, PathFirst: 0.5, ActPath: 0.5, ActRepeat: 0.3, ActClass: 1, ActFile: 1, Tiny: 0.4, TinySize: 25, RarityPower: 1,
}

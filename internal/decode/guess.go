package decode

import "unicode/utf8"

// mostlyUTF8 tells UTF-8 with stray bytes from a legacy encoding. It judges whole runs of
// non-ASCII bytes: GBK forms a valid sequence here and there, but seldom a valid run.
func mostlyUTF8(raw []byte) bool {
	var good, bad int
	for i := 0; i < len(raw); i++ {
		start := i
		for i < len(raw) && raw[i] >= utf8.RuneSelf {
			i++
		}
		run := raw[start:i]
		var wide, narrow, stray int
		for len(run) > 0 {
			_, size := utf8.DecodeRune(run)
			switch size {
			case 1:
				stray++
			case 2:
				narrow++
			default:
				wide++
			}
			run = run[size:]
		}
		if stray == 0 || wide+narrow >= 3*stray {
			good += 2*wide + narrow
		}
		bad += stray
	}
	return good >= bad
}

// mostlyChinese tells GBK and GB18030 from Latin-1. An accented letter and its ASCII
// neighbour also form a GBK character, but a rare one: in everyday Chinese both
// bytes are high.
func mostlyChinese(raw []byte) bool {
	var common, rare, stray int
	for i := 0; i < len(raw); i++ {
		lead, rest := raw[i], raw[i+1:]
		switch {
		case lead < 0x80:
		case lead == 0x80 || lead == 0xff || len(rest) == 0:
			stray++
		case len(rest) >= 3 && isDigit(rest[0]) && rest[1] > 0x80 && isDigit(rest[2]):
			common++ // only GB18030 has this shape
			i += 3
		case rest[0] < 0x40 || rest[0] == 0x7f || rest[0] == 0xff:
			stray++
		case rest[0] >= 0x80 && !insideLatinWord(raw, i):
			common++
			i++
		default:
			rare++
			i++
		}
	}
	// Traditional characters are rare ones too, but come in runs, unlike accents.
	return common > 0 && common >= stray && 3*common >= rare
}

// insideLatinWord reports whether the two high bytes at i continue a Latin word,
// as two accented letters ("Größe", "ação") or as one and a curly quote.
func insideLatinWord(raw []byte, i int) bool {
	touchesLetter := i > 0 && isLetter(raw[i-1]) || i+2 < len(raw) && isLetter(raw[i+2])
	alone := (i == 0 || raw[i-1] < 0x80) && (i+2 == len(raw) || raw[i+2] < 0x80)
	return touchesLetter && alone && isAccentOrQuote(raw[i]) && isAccentOrQuote(raw[i+1])
}

func isAccentOrQuote(b byte) bool { return b >= 0xc0 || 0x91 <= b && b <= 0x94 }

func isDigit(b byte) bool  { return '0' <= b && b <= '9' }
func isLetter(b byte) bool { return 'a' <= b|0x20 && b|0x20 <= 'z' }

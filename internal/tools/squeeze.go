package tools

import "encoding/json"

const squeezeNotice = "Some very long values were shortened to fit the answer."

// squeeze shortens the longest strings of some JSON until it has at most that many bytes.
// Paging cannot do that for one row that is too large by itself, as with a generated name.
func squeeze(text string, size int) string {
	const shortest = 16
	for longest := size / 2; len(text) > size && longest >= shortest; longest /= 2 {
		text = clipStrings(text, longest)
	}
	return text
}

// clipStrings clips the string values of compact JSON, and leaves its keys.
func clipStrings(text string, longest int) string {
	var out []byte
	for i := 0; i < len(text); i++ {
		if text[i] != '"' {
			out = append(out, text[i])
			continue
		}
		start := i
		for i++; text[i] != '"'; i++ {
			if text[i] == '\\' {
				i++
			}
		}
		literal, isKey := []byte(text[start:i+1]), i+1 < len(text) && text[i+1] == ':'
		if value := ""; len(literal) > longest && !isKey && json.Unmarshal(literal, &value) == nil {
			literal = encode(clip(value, longest))
		}
		out = append(out, literal...)
	}
	return string(out)
}

package store

import (
	"encoding/binary"
	"hash/crc32"

	"github.com/klauspost/compress/s2"
)

// A stored blob is its bytes, compressed if it is text, then their checksum. SQLite notices
// damage to its own structures, but not to what they hold.
const (
	checksumSize = 4
	maxBlobSize  = 1 << 30
)

var castagnoli = crc32.MakeTable(crc32.Castagnoli)

func pack(part Part, data []byte) []byte {
	var packed []byte
	if part == Text {
		packed = s2.Encode(make([]byte, s2.MaxEncodedLen(len(data))+checksumSize), data)
	} else {
		packed = append(make([]byte, 0, len(data)+checksumSize), data...)
	}
	return binary.LittleEndian.AppendUint32(packed, crc32.Checksum(packed, castagnoli))
}

func unpack(part Part, packed []byte) ([]byte, error) {
	end := len(packed) - checksumSize
	if end < 0 || crc32.Checksum(packed[:end], castagnoli) != binary.LittleEndian.Uint32(packed[end:]) {
		return nil, damaged("a blob does not match its checksum")
	}
	if part != Text {
		return packed[:end], nil
	}
	if size, err := s2.DecodedLen(packed[:end]); err != nil || size > maxBlobSize {
		return nil, damaged("a file's text has no sensible length")
	}
	text, err := s2.Decode(nil, packed[:end])
	if err != nil {
		return nil, damaged(err.Error())
	}
	return text, nil
}

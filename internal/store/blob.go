package store

import (
	"hash/crc32"
	"sync"

	"github.com/klauspost/compress/s2"
)

// packed is a blob as stored. SQLite notices damage to its own structures, but not to what they hold.
type packed struct {
	data     ownedBytes
	checksum int64
}

const maxBlobSize = 1 << 30

// compressed says which parts shrink enough that writing less pays for compressing them.
var compressed = [partCount]bool{Text: true, Facts: true, Linked: true, Descriptions: true, Terms: true}

var (
	castagnoli = crc32.MakeTable(crc32.Castagnoli)
	buffers    = sync.Pool{New: func() any { return new([]byte) }}
)

func checksum(data []byte) int64 { return int64(crc32.Checksum(data, castagnoli)) }

// pack lends the packed form of data to use.
func pack(part Part, data []byte, use func(packed) error) error {
	if compressed[part] {
		buffer := buffers.Get().(*[]byte)
		defer buffers.Put(buffer)
		*buffer = s2.Encode((*buffer)[:cap(*buffer)], data) //nolint:staticcheck // S2 is the stored format; its successor writes another
		data = *buffer
	}
	return use(packed{data, checksum(data)})
}

// unpack never gives nil without an error: an empty part is not a missing one.
func (p packed) unpack(part Part) ([]byte, error) {
	if checksum(p.data) != p.checksum {
		return nil, damaged("a blob does not match its checksum")
	}
	if !compressed[part] {
		if p.data == nil {
			return []byte{}, nil
		}
		return p.data, nil
	}
	size, err := s2.DecodedLen(p.data)
	if err != nil || size > maxBlobSize {
		return nil, damaged("a blob has no sensible length")
	}
	data, err := s2.Decode(make([]byte, size), p.data)
	if err != nil {
		return nil, damaged(err.Error())
	}
	return data, nil
}

package store

import (
	"bytes"
	"encoding/binary"
	"sync"
	"unsafe"
)

// encoder writes the length of its numbers, the numbers, then all its strings end to end.
type encoder struct{ numbers, text []byte }

var encoders = sync.Pool{New: func() any { return new(encoder) }}

func newEncoder() *encoder {
	e := encoders.Get().(*encoder)
	e.numbers, e.text = append(e.numbers[:0], 0, 0, 0, 0), e.text[:0]
	return e
}

func (e *encoder) number(n uint64) { e.numbers = binary.AppendUvarint(e.numbers, n) }
func (e *encoder) small(n uint32)  { e.number(uint64(n)) }
func (e *encoder) count(n int)     { e.number(uint64(n)) }
func (e *encoder) hash(n uint64)   { e.numbers = binary.LittleEndian.AppendUint64(e.numbers, n) }

// step writes n as a signed difference from *last, and moves *last to it.
func (e *encoder) step(n uint32, last *uint32) {
	e.numbers = binary.AppendVarint(e.numbers, int64(n)-int64(*last))
	*last = n
}

// bits writes flags, the first in the lowest bit.
func (e *encoder) bits(flags ...bool) {
	var n uint64
	for i, flag := range flags {
		if flag {
			n |= 1 << i
		}
	}
	e.number(n)
}

func (e *encoder) string(s string) {
	e.count(len(s))
	e.text = append(e.text, s...)
}

func (e *encoder) strings(list []string) {
	e.count(len(list))
	for _, s := range list {
		e.string(s)
	}
}

// bytes ends the use of e.
func (e *encoder) bytes() []byte {
	defer encoders.Put(e)
	binary.LittleEndian.PutUint32(e.numbers, uint32(len(e.numbers)))
	return bytes.Join([][]byte{e.numbers, e.text}, nil)
}

// decoder mirrors encoder. Once it has failed it reads zeros.
type decoder struct {
	numbers []byte
	at      int
	text    string
	failed  bool
}

// newDecoder takes over blob: the strings that it reads point into it.
func newDecoder(blob []byte) decoder {
	if len(blob) < 4 {
		return decoder{failed: true}
	}
	split := uint64(binary.LittleEndian.Uint32(blob))
	if split < 4 || split > uint64(len(blob)) {
		return decoder{failed: true}
	}
	text := blob[split:]
	return decoder{numbers: blob[4:split], text: unsafe.String(unsafe.SliceData(text), len(text))}
}

func (d *decoder) number() uint64 {
	if d.at < len(d.numbers) && d.numbers[d.at] < 0x80 {
		d.at++
		return uint64(d.numbers[d.at-1])
	}
	n, size := binary.Uvarint(d.numbers[d.at:])
	if size <= 0 {
		d.failed = true
		return 0
	}
	d.at += size
	return n
}

func (d *decoder) small() uint32 { return uint32(d.number()) }

// below reads a number that must be less than limit.
func (d *decoder) below(limit int) int {
	n := d.number()
	if n >= uint64(limit) {
		d.failed = true
		return 0
	}
	return int(n)
}

func (d *decoder) step(last *uint32) uint32 {
	n := d.number()
	*last += uint32(n>>1 ^ -(n & 1))
	return *last
}

func (d *decoder) hash() uint64 {
	if d.at+8 > len(d.numbers) {
		d.failed = true
		return 0
	}
	d.at += 8
	return binary.LittleEndian.Uint64(d.numbers[d.at-8:])
}

func (d *decoder) string() string {
	n := d.below(len(d.text) + 1)
	s := d.text[:n]
	d.text = d.text[n:]
	return s
}

func (d *decoder) strings() []string {
	list := table[string](d)
	for i := range list {
		list[i] = d.string()
	}
	return list
}

// table reads a length, which cannot exceed the bytes that are left, and makes room.
func table[T any](d *decoder) []T {
	if n := d.below(len(d.numbers) - d.at); n > 0 {
		return make([]T, n)
	}
	return nil
}

package io

import "errors"

const maxInt64 = 1<<63 - 1

var (
	errWhence error = errors.New("Seek: invalid whence")
	errOffset error = errors.New("Seek: invalid offset")
)

// A SectionReader reads one stretch of a ReaderAt as if it were the whole.
type SectionReader struct {
	source   ReaderAt
	start    int64
	declared int64 // The size as given, which may reach past the largest offset.
	size     int64
	position int64 // Measured from start.
}

// NewSectionReader returns a reader of the n bytes of r that begin at off.
func NewSectionReader(r ReaderAt, off int64, n int64) *SectionReader {
	size := n
	if off > maxInt64-n {
		size = maxInt64 - off
	}
	return &SectionReader{source: r, start: off, declared: n, size: size}
}

// Read reads from the current position and moves it on.
func (s *SectionReader) Read(p []byte) (n int, err error) {
	if s.position >= s.size {
		return 0, EOF
	}
	n, err = s.source.ReadAt(p[:min(int64(len(p)), s.size-s.position)], s.start+s.position)
	s.position += int64(n)
	return n, err
}

// ReadAt reads at an offset within the section.
func (s *SectionReader) ReadAt(p []byte, off int64) (n int, err error) {
	if off < 0 || off >= s.size {
		return 0, EOF
	}
	wanted := min(int64(len(p)), s.size-off)
	n, err = s.source.ReadAt(p[:wanted], s.start+off)
	if err == nil && wanted < int64(len(p)) {
		err = EOF
	}
	return n, err
}

// Seek moves the position, which may lie past the section's end.
func (s *SectionReader) Seek(offset int64, whence int) (int64, error) {
	if whence == SeekEnd {
		offset, whence = s.size+offset, SeekStart
	}
	return seek(&s.position, offset, whence)
}

// Size returns the section's length in bytes.
func (s *SectionReader) Size() int64 { return s.size }

// Outer returns the arguments that NewSectionReader was given.
func (s *SectionReader) Outer() (r ReaderAt, off int64, n int64) {
	return s.source, s.start, s.declared
}

// An OffsetWriter writes to a WriterAt with every offset shifted by a fixed amount.
type OffsetWriter struct {
	target   WriterAt
	start    int64
	position int64 // Measured from start.
}

// NewOffsetWriter returns a writer whose first byte lands at off in w.
func NewOffsetWriter(w WriterAt, off int64) *OffsetWriter {
	return &OffsetWriter{target: w, start: off}
}

// Write writes at the current position and moves it on.
func (o *OffsetWriter) Write(p []byte) (n int, err error) {
	n, err = o.target.WriteAt(p, o.start+o.position)
	o.position += int64(n)
	return n, err
}

// WriteAt writes at a shifted offset.
func (o *OffsetWriter) WriteAt(p []byte, off int64) (n int, err error) {
	if off < 0 {
		return 0, errOffset
	}
	return o.target.WriteAt(p, o.start+off)
}

// Seek moves the position. There is no end to measure from.
func (o *OffsetWriter) Seek(offset int64, whence int) (int64, error) {
	return seek(&o.position, offset, whence)
}

func seek(position *int64, offset int64, whence int) (int64, error) {
	if whence == SeekCurrent {
		offset += *position
	} else if whence != SeekStart {
		return 0, errWhence
	}
	if offset < 0 {
		return 0, errOffset
	}
	*position = offset
	return offset, nil
}

package tabwriter

type style struct {
	minWidth, tabWidth, padding int
	pad                         byte
	flags                       uint
}

func (s *style) has(flag uint) bool { return s.flags&flag != 0 }

// render lays lines out, with a newline between each two.
func (s *style) render(lines [][]cell) (text []byte) {
	s.sizeColumns(lines, 0)
	for i, line := range lines {
		if i > 0 {
			text = append(text, '\n')
		}
		text = s.appendLine(text, line)
	}
	return text
}

// sizeColumns sizes each column at position, and those to its right. A column is a run of lines
// that have a cell there which is not their last.
func (s *style) sizeColumns(lines [][]cell, position int) {
	for start := 0; start < len(lines); start++ {
		end := start
		for end < len(lines) && position+1 < len(lines[end]) {
			end++
		}
		if run := lines[start:end]; len(run) > 0 {
			width := s.columnWidth(run, position)
			for _, line := range run {
				line[position].column = width
			}
			s.sizeColumns(run, position+1)
		}
		start = end
	}
}

func (s *style) columnWidth(lines [][]cell, position int) int {
	width, needed := s.minWidth, !s.has(DiscardEmptyColumns)
	for _, line := range lines {
		cell := &line[position]
		width = max(width, cell.width+s.padding)
		needed = needed || cell.width > 0 || cell.hardTab
	}
	if !needed {
		return 0
	}
	return width
}

func (s *style) appendLine(text []byte, line []cell) []byte {
	pad := s.pad
	if s.has(TabIndent) {
		pad = '\t'
	}
	for position := range line {
		cell := &line[position]
		if position > 0 && s.has(Debug) {
			text = append(text, '|')
		}
		if len(cell.text) > 0 {
			pad = s.pad
		}
		switch {
		case position == len(line)-1:
			text = append(text, cell.text...)
		case s.has(AlignRight):
			text = append(s.appendPadding(text, cell, pad), cell.text...)
		default:
			text = s.appendPadding(append(text, cell.text...), cell, pad)
		}
	}
	return text
}

func (s *style) appendPadding(text []byte, cell *cell, pad byte) []byte {
	count := cell.column - cell.width
	if pad == '\t' {
		if s.tabWidth == 0 {
			return text
		}
		// The column ends at the next tab stop.
		count = (cell.column+s.tabWidth-1)/s.tabWidth - cell.width/s.tabWidth
	}
	for range count {
		text = append(text, pad)
	}
	return text
}

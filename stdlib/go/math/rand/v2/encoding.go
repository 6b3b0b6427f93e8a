package rand

// A saved state is a tag followed by words, each with its highest byte first.

func cutTag(data []byte, tag string) (rest []byte, found bool) {
	if len(data) < len(tag) || string(data[:len(tag)]) != tag {
		return data, false
	}
	return data[len(tag):], true
}

func appendWord(data []byte, word uint64) []byte {
	for shift := 56; shift >= 0; shift -= 8 {
		data = append(data, byte(word>>shift))
	}
	return data
}

func readWord(data []byte) (word uint64) {
	for _, next := range data[:8] {
		word = word<<8 | uint64(next)
	}
	return word
}

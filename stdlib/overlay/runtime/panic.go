package runtime

// gopanic is the built-in panic.
func gopanic(v any)

// panicAt returns one of the goroutine's panics, counting from the oldest. Past the newest, the
// value is nil.
func panicAt(index int) (value any, recovered, nilDereference bool)

// sameValue reports whether two interfaces are copies of one another. It never panics.
func sameValue(a, b any) bool

// formatPanicValue words a value that has no Error or String method.
func formatPanicValue(v any) string

// crash prints message and a traceback, and ends the program. Unless bubble is zero, it also shows
// the goroutines of the synctest bubble with that number.
func crash(message string, bubble int)

// reportPanics is called once a panic has made every deferred call of its goroutine.
func reportPanics() {
	defer func() {
		crash("fatal error: panic while printing panic value: "+describeBriefly(recover())+"\n", 0)
	}()

	report, signal, bubble := "", "", 0
	for i := 0; ; i++ {
		value, recovered, nilDereference := panicAt(i)
		if value == nil {
			crash(report+signal, bubble)
		}
		bubble = deadlockedBubble(value)
		repanicked := false
		for next, _, _ := panicAt(i + 1); sameValue(value, next); next, _, _ = panicAt(i + 1) {
			repanicked = true
			i++
		}

		if report != "" {
			report += "\t"
		}
		report += "panic: " + describePanic(value)
		if recovered && repanicked {
			report += " [recovered, repanicked]"
		} else if recovered {
			report += " [recovered]"
		}
		report += "\n"
		if nilDereference {
			signal = "[signal SIGSEGV: segmentation violation code=0x1 addr=0x0 pc=0x0]\n"
		}
	}
}

func describePanic(value any) string {
	switch v := value.(type) {
	case error:
		value = v.Error()
	case interface{ String() string }:
		value = v.String()
	}
	return formatPanicValue(value)
}

// describeBriefly calls no method of value, which might panic in its turn.
func describeBriefly(value any) string {
	if text, ok := value.(string); ok {
		return text
	}
	return "type " + typeName(value)
}

func typeName(value any) string

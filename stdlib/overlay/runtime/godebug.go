package runtime

// onGodebugChange is set by internal/godebug, if the program has that.
var onGodebugChange func(environment string)

// currentGodebug returns the environment variable GODEBUG.
func currentGodebug() string

func setCurrentGodebug(value string)

func changeGodebug(value string) {
	setCurrentGodebug(value)
	if onGodebugChange != nil {
		onGodebugChange(value)
	}
}

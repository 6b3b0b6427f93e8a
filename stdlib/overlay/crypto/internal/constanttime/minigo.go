package constanttime

func boolToUint8(b bool) uint8

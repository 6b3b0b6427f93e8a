package constanttime

//minigo:instruction ExtendUint8 boolToUint8

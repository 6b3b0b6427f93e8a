package bits

// As under Go's compiler, each of these is one instruction.

//minigo:instruction BitLength Len Len8 Len16 Len32 Len64
//minigo:instruction CountOnes OnesCount OnesCount8 OnesCount16 OnesCount32 OnesCount64
//minigo:instruction CountTrailingZeros TrailingZeros TrailingZeros8 TrailingZeros16
//minigo:instruction CountTrailingZeros TrailingZeros32 TrailingZeros64
//minigo:instruction RotateLeft RotateLeft RotateLeft64
//minigo:instruction RotateLeft32 RotateLeft32
//minigo:instruction ReverseBytes ReverseBytes ReverseBytes16 ReverseBytes32 ReverseBytes64
//minigo:instruction MultiplyHighUnsigned Mul Mul64

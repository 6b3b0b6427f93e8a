package math

// As under Go's compiler, each of these is one instruction.

//minigo:instruction SquareRoot Sqrt sqrt
//minigo:instruction AbsoluteFloat Abs
//minigo:instruction RoundDown Floor archFloor
//minigo:instruction RoundUp Ceil archCeil
//minigo:instruction RoundTowardZero Trunc archTrunc
//minigo:instruction RoundToEven RoundToEven
//minigo:instruction FusedMultiplyAdd FMA
//minigo:instruction Reinterpret Float32bits Float32frombits Float64bits Float64frombits

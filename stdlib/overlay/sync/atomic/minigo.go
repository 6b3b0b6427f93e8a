package atomic

//minigo:norace

//minigo:atomic Load LoadInt32 LoadUint32 LoadInt64 LoadUint64 LoadUintptr LoadPointer
//minigo:atomic Store StoreInt32 StoreUint32 StoreInt64 StoreUint64 StoreUintptr StorePointer
//minigo:atomic Swap SwapInt32 SwapUint32 SwapInt64 SwapUint64 SwapUintptr SwapPointer
//minigo:atomic Add AddInt32 AddUint32 AddInt64 AddUint64 AddUintptr
//minigo:atomic And AndInt32 AndUint32 AndInt64 AndUint64 AndUintptr
//minigo:atomic Or OrInt32 OrUint32 OrInt64 OrUint64 OrUintptr
//minigo:atomic CompareAndSwap CompareAndSwapInt32 CompareAndSwapUint32 CompareAndSwapInt64
//minigo:atomic CompareAndSwap CompareAndSwapUint64 CompareAndSwapUintptr CompareAndSwapPointer

//minigo:synchronizes LoadInt32 LoadUint32 LoadInt64 LoadUint64 LoadUintptr LoadPointer
//minigo:synchronizes StoreInt32 StoreUint32 StoreInt64 StoreUint64 StoreUintptr StorePointer
//minigo:synchronizes SwapInt32 SwapUint32 SwapInt64 SwapUint64 SwapUintptr SwapPointer
//minigo:synchronizes AddInt32 AddUint32 AddInt64 AddUint64 AddUintptr
//minigo:synchronizes AndInt32 AndUint32 AndInt64 AndUint64 AndUintptr
//minigo:synchronizes OrInt32 OrUint32 OrInt64 OrUint64 OrUintptr
//minigo:synchronizes CompareAndSwapInt32 CompareAndSwapUint32 CompareAndSwapInt64
//minigo:synchronizes CompareAndSwapUint64 CompareAndSwapUintptr CompareAndSwapPointer

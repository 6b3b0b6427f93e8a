package tls

// AES-GCM is native, so it is preferred just as it is where Go has it in assembly.
var hasGCMAsmAMD64 = true

// Locking through a nil pointer is a panic that can be recovered, embedded or not.
package main

import (
	"fmt"
	"sync"
)

type Account struct {
	balance int
	sync.Mutex
}

func try(f func()) {
	defer func() { fmt.Println(recover()) }()
	f()
}

func main() {
	var mutex *sync.Mutex
	var account *Account
	try(func() { mutex.Lock() })
	try(func() { mutex.Unlock() })
	try(func() { account.Lock() })

	account = &Account{}
	account.Lock()
	fmt.Println(account.TryLock())
	account.Unlock()
	fmt.Println(account.TryLock())
}

// An HTTP service with three clients. It prints the ports and the order in which they were served.
package main

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"sync"
)

func main() {
	server := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		fmt.Fprint(w, r.RemoteAddr)
	}))
	if len(os.Args) > 1 && os.Args[1] == "tls" {
		server.EnableHTTP2 = true
		server.StartTLS()
	} else {
		server.Start()
	}
	defer server.Close()
	var clients sync.WaitGroup
	for i := range 3 {
		clients.Go(func() {
			response, err := server.Client().Get(server.URL)
			if err != nil {
				panic(err)
			}
			defer response.Body.Close()
			body, _ := io.ReadAll(response.Body)
			fmt.Println(i, server.URL, string(body))
		})
	}
	clients.Wait()
}

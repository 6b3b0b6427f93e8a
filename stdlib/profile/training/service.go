// What a web service and its client commonly ask of the library. It uses only the loopback address.
package main

import (
	"context"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"time"
)

func routes() http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) {
		fmt.Fprintln(w, r.Method, r.URL.Path, r.URL.Query().Get("q"), r.Header.Get("Accept"))
	})
	mux.HandleFunc("POST /items/{id}", func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		w.Header().Set("Content-Type", "application/json")
		w.WriteHeader(http.StatusCreated)
		w.Write(append(body, r.PathValue("id")...))
	})
	mux.Handle("GET /missing", http.NotFoundHandler())
	return mux
}

func show(reply *http.Response, err error) {
	if err != nil {
		log.Fatal(err)
	}
	defer reply.Body.Close()
	fmt.Println(reply.Status, reply.Header.Get("Content-Type"))
	io.Copy(os.Stdout, reply.Body)
}

func visit(address string) {
	show(http.Get(address + "/?q=a+b"))
	show(http.Post(address+"/items/1", "application/json", strings.NewReader("{}")))
	request, _ := http.NewRequestWithContext(context.Background(), "GET", address+"/missing", nil)
	show((&http.Client{Timeout: time.Minute}).Do(request))
}

func main() {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		log.Fatal(err)
	}
	server := &http.Server{Handler: routes(), ReadTimeout: time.Minute}
	go server.Serve(listener)
	visit("http://" + listener.Addr().String())
	if connection, err := net.Dial("tcp", listener.Addr().String()); err == nil {
		connection.Close()
	}
	server.Shutdown(context.Background())

	fake := httptest.NewServer(routes())
	defer fake.Close()
	visit(fake.URL)
	routes().ServeHTTP(httptest.NewRecorder(), httptest.NewRequest("GET", "/", nil))
}

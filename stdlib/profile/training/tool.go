// What command-line tools commonly ask of the library: flags, files, logs, patterns and encodings.
package main

import (
	"bufio"
	"bytes"
	"crypto/sha256"
	"encoding/base64"
	"encoding/hex"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"io/fs"
	"log"
	"log/slog"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"time"
)

type record struct {
	Name   string         `json:"name"`
	Count  int            `json:"count,omitempty"`
	Score  float64        `json:"score"`
	Done   bool           `json:"done"`
	Tags   []string       `json:"tags"`
	Extra  map[string]any `json:"extra"`
	Parent *record        `json:"parent"`
}

func files() {
	folder, err := os.MkdirTemp("", "training")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(folder)
	path := filepath.Join(folder, "a.txt")
	os.WriteFile(path, []byte("1 two\nthree\n"), 0o644)
	os.ReadFile(path)
	os.Stat(path)
	filepath.WalkDir(folder, func(string, fs.DirEntry, error) error { return nil })
	_, err = os.Open(path + filepath.Ext(filepath.Base(path)))
	fmt.Println(err, errors.Is(err, fs.ErrNotExist), os.Getenv("HOME"))

	file, _ := os.Open(path)
	defer file.Close()
	for lines := bufio.NewScanner(file); lines.Scan(); {
		words := bufio.NewScanner(strings.NewReader(lines.Text()))
		words.Split(bufio.ScanWords)
		words.Scan()
	}
	file.Seek(0, io.SeekStart)
	reader := bufio.NewReader(file)
	var number int
	fmt.Fscan(reader, &number)
	reader.ReadString('\n')
	io.ReadAll(reader)
	writer := bufio.NewWriter(os.Stdout)
	fmt.Fprintln(writer, number)
	writer.WriteString("a")
	writer.WriteByte('\n')
	writer.Flush()
	io.Copy(os.Stdout, strings.NewReader("a\n"))
}

func encodings() {
	first := record{"a<", 1, 2.5, true, []string{"b"}, map[string]any{"c": 1.0, "d": []any{"e", nil}}, &record{}}
	text, _ := json.Marshal(first)
	json.MarshalIndent(first, "", "  ")
	var second record
	json.Unmarshal(text, &second)
	var anything any
	json.NewDecoder(bytes.NewReader(text)).Decode(&anything)
	json.NewEncoder(os.Stdout).Encode(anything)
	sum := sha256.Sum256(text)
	fmt.Println(reflect.DeepEqual(first, second), reflect.TypeOf(first), reflect.ValueOf(first).Kind(),
		hex.EncodeToString(sum[:]), base64.StdEncoding.EncodeToString(text))
}

func patterns() {
	for _, pattern := range []string{`^[a-z]+\d*$`, `(\w+)@(\w+)\.(com|org)`, `\s+|x{2,3}`} {
		compiled := regexp.MustCompile(pattern)
		const line = "ab1 cd@ef.com"
		fmt.Println(compiled.MatchString(line), compiled.FindStringSubmatch(line),
			compiled.FindAllString(line, -1), compiled.ReplaceAllString(line, "$1"))
	}
}

func main() {
	flag.String("name", "", "")
	flag.Int("count", 1, "")
	flag.Bool("verbose", false, "")
	flag.Duration("wait", time.Second, "")
	flag.Parse()
	flag.CommandLine.Parse([]string{"-name", "a", "-count=2", "-verbose", "rest"})
	log.Println(flag.Args())
	log.Printf("%d", flag.NArg())
	slog.Info("start", "count", 1)
	slog.New(slog.NewTextHandler(os.Stderr, nil)).Info("text", "name", "a")
	slog.New(slog.NewJSONHandler(os.Stderr, nil)).With("count", 1).Error("json", "name", "a")
	files()
	encodings()
	patterns()
}

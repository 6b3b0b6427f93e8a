// Text that would break a page: </script><script>console.log("ran")</script> <!-- &amp; @TRACE@
package main

func main() {
	boxes := map[string]chan string{}
	boxes["<b>"] = make(chan string, 3)
	boxes["<b>"] <- "</script><img src=x>"
	boxes["<b>"] <- "<!--<script>"
	boxes["<b>"] <- "{g}\xff"
	panic("</script><img src=x>{g}")
}

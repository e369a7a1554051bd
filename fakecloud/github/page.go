package github

import (
	"fmt"
	"net/http"
	"strconv"
	"strings"

	"github.com/seatrial/seatrial/fakecloud"
)

const (
	usualPageSize, largestPageSize = 30, 100
	// maxResults is how far a listing can be read. The links still lead past it, as GitHub's do.
	maxResults = 1000
)

// paged answers with the page that was asked for, and links to the others.
func paged[T any](r *fakecloud.Request, items []T) (fakecloud.Reply, error) {
	query := r.URL.Query()
	number := func(name string, fallback int) int {
		if n, err := strconv.ParseInt(query.Get(name), 10, 32); err == nil && n > 0 {
			return int(n)
		}
		return fallback
	}
	page, size := number("page", 1), r.PageSize(min(number("per_page", usualPageSize), largestPageSize))
	last := max(1, (len(items)+size-1)/size)
	first := min((page-1)*size, len(items))
	if first >= maxResults && len(items) > maxResults {
		return fakecloud.Reply{}, fakecloud.Errorf(http.StatusUnprocessableEntity, "Only the first %d results are available.", maxResults)
	}
	reply := fakecloud.JSON(http.StatusOK, items[first:min(first+size, len(items), maxResults)])

	var links []string
	link := func(relation string, to int, applies bool) {
		if applies {
			query.Set("page", strconv.Itoa(to))
			links = append(links, fmt.Sprintf("<http://%s%s?%s>; rel=%q", r.Host, r.URL.EscapedPath(), query.Encode(), relation))
		}
	}
	link("prev", page-1, page > 1)
	link("next", page+1, page < last)
	link("last", last, page < last)
	link("first", 1, page > 1)
	if len(links) > 0 {
		reply.Header.Set("Link", strings.Join(links, ", "))
	}
	return reply, nil
}

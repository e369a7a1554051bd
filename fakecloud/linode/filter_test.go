package linode_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/linode/linodego/v2"
	"pgregory.net/rapid"

	"github.com/seatrial/seatrial/fakecloud"
	ft "github.com/seatrial/seatrial/fakecloud/internal/faketest"
)

func startWithFirewalls(t *testing.T) *fixture {
	f := start(t)
	ft.OK(f.someoneCreates(fakecloud.Firewall, "bbb", `{"id": 9, "tags": ["red", "big"]}`))(t)
	ft.OK(f.someoneCreates(fakecloud.Firewall, "aaa", `{"id": 10, "tags": ["red"]}`))(t)
	ft.OK(f.someoneCreates(fakecloud.Firewall, "abc", `{"id": 1000000}`))(t)
	return f
}

func (f *fixture) filtered(filter string) (labels []string, err error) {
	found, err := f.client.ListFirewalls(f.ctx, linodego.NewListOptions(0, filter))
	for _, firewall := range found {
		labels = append(labels, firewall.Label)
	}
	return labels, err
}

func TestFilters(t *testing.T) {
	f := startWithFirewalls(t)
	for filter, want := range map[string]string{
		`{}`:                                     "bbb aaa abc",
		`{"label": "aaa"}`:                       "aaa",
		`{"label": "aa"}`:                        "",
		`{"id": "1000000"}`:                      "abc",
		`{"id": 10}`:                             "aaa",
		`{"tags": "red"}`:                        "bbb aaa",
		`{"tags": "red", "label": "abc"}`:        "",
		`{"tags": {"+neq": "big"}}`:              "aaa abc",
		`{"id": {"+gt": "9", "+lte": 10}}`:       "aaa",
		`{"id": {"+gte": 9, "+lt": 10}}`:         "bbb",
		`{"label": {"+contains": "b"}}`:          "bbb abc",
		`{"+or": [{"id": 9}, {"id": 10}]}`:       "bbb aaa",
		`{"+and": [{"id": 9}, {"tags": "red"}]}`: "bbb",
		`{"+order_by": "label"}`:                 "aaa abc bbb",
		`{"+order_by": "id", "+order": "desc"}`:  "abc aaa bbb",
	} {
		if got := strings.Join(ft.OK(f.filtered(filter))(t), " "); got != want {
			t.Errorf("%s: got %q, want %q", filter, got, want)
		}
	}
	for _, filter := range []string{
		`{`, `[]`, `{"status": "enabled"}`, `{"id": {"+near": 1}}`, `{"id": [1]}`, `{"+or": {}}`, `{"+or": [1]}`,
		`{"+order": "asc"}`, `{"+order_by": "status"}`, `{"+or": [{"status": "enabled"}]}`,
	} {
		ft.Fails(t, ft.Err(f.filtered(filter)), "[400] [X-Filter]")
	}
}

func TestAnyFilterAgreesWithAModel(t *testing.T) {
	f := startWithFirewalls(t)
	ids := map[string]int{"bbb": 9, "aaa": 10, "abc": 1000000}
	var draw func(t *rapid.T, depth int) (filter any, holds func(id int) bool)
	draw = func(t *rapid.T, depth int) (any, func(int) bool) {
		operators := []string{"+gt", "+lte", "+neq", "+and", "+or"}
		operator := rapid.SampledFrom(operators[:min(3+2*depth, 5)]).Draw(t, "operator")
		if operator == "+and" || operator == "+or" {
			left, leftHolds := draw(t, depth-1)
			right, rightHolds := draw(t, depth-1)
			return map[string]any{operator: []any{left, right}}, func(id int) bool {
				return map[string]bool{"+and": leftHolds(id) && rightHolds(id), "+or": leftHolds(id) || rightHolds(id)}[operator]
			}
		}
		n := rapid.IntRange(8, 11).Draw(t, "n")
		return map[string]any{"id": map[string]any{operator: rapid.SampledFrom([]any{n, fmt.Sprint(n)}).Draw(t, "form")}},
			func(id int) bool { return map[string]bool{"+gt": id > n, "+lte": id <= n, "+neq": id != n}[operator] }
	}
	rapid.Check(t, func(t *rapid.T) {
		filter, holds := draw(t, 3)
		header, _ := json.Marshal(filter)
		want := slices.DeleteFunc([]string{"bbb", "aaa", "abc"}, func(label string) bool { return !holds(ids[label]) })
		if got, err := f.filtered(string(header)); err != nil || !slices.Equal(got, want) {
			t.Fatalf("%s: got %q, %v; want %q", header, got, err, want)
		}
	})
}

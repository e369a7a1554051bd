package linode

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
)

const (
	filterField     = "X-Filter"
	maxFilterLength = 16 << 10
)

// object is a resource or a filter, as decoded JSON.
type object = map[string]any

type predicate func(object) bool

// filter is a parsed X-Filter header. The zero value keeps everything.
type filter struct {
	matches    predicate
	orderBy    string
	descending bool
}

func parseFilter(header string, filterable []string) (filter, error) {
	if header == "" {
		return filter{}, nil
	}
	if len(header) > maxFilterLength {
		return filter{}, invalid(filterField, "Filter is longer than %d bytes", maxFilterLength)
	}
	var terms object
	if json.Unmarshal([]byte(header), &terms) != nil {
		return filter{}, invalid(filterField, "Filter must be a JSON object")
	}
	var f filter
	if key, given := terms["+order_by"]; given {
		f.orderBy = text(key)
		if !slices.Contains(filterable, f.orderBy) {
			return filter{}, invalid(filterField, "Cannot order by %s", f.orderBy)
		}
	}
	if order, given := terms["+order"]; given {
		f.descending = order == "desc"
		isOrder := f.descending || order == "asc"
		if f.orderBy == "" || !isOrder {
			return filter{}, invalid(filterField, "+order must be asc or desc, and needs +order_by")
		}
	}
	delete(terms, "+order_by")
	delete(terms, "+order")
	var err error
	f.matches, err = parseTerms(terms, filterable)
	return f, err
}

// parseTerms reads an object whose keys must all hold.
func parseTerms(terms object, filterable []string) (predicate, error) {
	var all []predicate
	for _, key := range slices.Sorted(maps.Keys(terms)) {
		parse := parseField
		if key == "+and" || key == "+or" {
			parse = parseGroup
		}
		p, err := parse(key, terms[key], filterable)
		if err != nil {
			return nil, err
		}
		all = append(all, p)
	}
	return every(all), nil
}

func parseGroup(operator string, value any, filterable []string) (predicate, error) {
	members, isList := value.([]any)
	var group []predicate
	for _, member := range members {
		terms, isObject := member.(object)
		p, err := parseTerms(terms, filterable)
		if err != nil {
			return nil, err
		}
		group, isList = append(group, p), isList && isObject
	}
	if !isList {
		return nil, invalid(filterField, "%s takes a list of objects", operator)
	}
	if operator == "+and" {
		return every(group), nil
	}
	return func(o object) bool { return slices.ContainsFunc(group, func(p predicate) bool { return p(o) }) }, nil
}

func every(all []predicate) predicate {
	return func(o object) bool { return !slices.ContainsFunc(all, func(p predicate) bool { return !p(o) }) }
}

const equals = ""

var operators = map[string]func(have, want any) bool{
	equals:      func(have, want any) bool { return compare(have, want) == 0 },
	"+gt":       func(have, want any) bool { return compare(have, want) > 0 },
	"+gte":      func(have, want any) bool { return compare(have, want) >= 0 },
	"+lt":       func(have, want any) bool { return compare(have, want) < 0 },
	"+lte":      func(have, want any) bool { return compare(have, want) <= 0 },
	"+contains": func(have, want any) bool { return strings.Contains(text(have), text(want)) },
}

func parseField(key string, value any, filterable []string) (predicate, error) {
	if !slices.Contains(filterable, key) {
		return nil, invalid(filterField, "Cannot filter on %s", key)
	}
	conditions, isObject := value.(object)
	if !isObject {
		conditions = object{equals: value}
	}
	var all []predicate
	for _, operator := range slices.Sorted(maps.Keys(conditions)) {
		want, negated := conditions[operator], operator == "+neq"
		holds, known := operators[operator]
		if negated {
			holds, known = operators[equals], true
		}
		switch want.(type) {
		case []any, object:
			known = false
		}
		if !known {
			return nil, invalid(filterField, "The filter on %s needs a known operator and a single value", key)
		}
		all = append(all, func(o object) bool {
			// A list, such as tags, matches if one element does.
			return slices.ContainsFunc(valuesAt(o, key), func(have any) bool { return holds(have, want) }) != negated
		})
	}
	return every(all), nil
}

// valuesAt returns what a filter's key, such as "tags" or "entity.id", is compared with.
// An object in a list stands for its label, as an interface does for its VLAN.
func valuesAt(o object, key string) []any {
	if outer, inner, nested := strings.Cut(key, "."); nested {
		part, _ := o[outer].(object)
		return valuesAt(part, inner)
	}
	elements, isList := o[key].([]any)
	if !isList {
		return []any{o[key]}
	}
	values := slices.Clone(elements)
	for i, element := range elements {
		if part, isObject := element.(object); isObject {
			values[i] = part["label"]
		}
	}
	return values
}

// compare lets a number be written as a string, as in {"id": "12"}.
func compare(have, want any) int {
	if number, isNumber := have.(float64); isNumber {
		if other, err := strconv.ParseFloat(text(want), 64); err == nil {
			return cmp.Compare(number, other)
		}
	}
	return cmp.Compare(text(have), text(want))
}

func text(value any) string {
	if number, isNumber := value.(float64); isNumber {
		return strconv.FormatFloat(number, 'f', -1, 64)
	}
	return fmt.Sprint(value)
}

func (f filter) apply(items []any) []any {
	if f.matches == nil {
		return items
	}
	type row struct {
		item   any
		fields object
	}
	var rows []row
	for _, item := range items {
		r := row{item: item}
		if json.Unmarshal(marshal(item), &r.fields) == nil && f.matches(r.fields) {
			rows = append(rows, r)
		}
	}
	slices.SortStableFunc(rows, func(x, y row) int {
		if f.descending {
			x, y = y, x
		}
		return compare(x.fields[f.orderBy], y.fields[f.orderBy])
	})
	kept := make([]any, len(rows))
	for i, r := range rows {
		kept[i] = r.item
	}
	return kept
}

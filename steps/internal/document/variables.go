package document

import (
	"encoding/json"
	"fmt"
	"regexp"
	"strings"
)

// Variables looks up what ${NAME} stands for: a string, or another JSON value.
type Variables func(name string) (value any, known bool)

var variable = regexp.MustCompile(`\$\{([\w.-]+)\}`)

// Expand fills in the known variables of a text, passing each value through escape.
func (v Variables) Expand(text string, escape func(string) string) string {
	return variable.ReplaceAllStringFunc(text, func(reference string) string {
		value, known := v(reference[2 : len(reference)-1])
		if !known {
			return reference
		}
		if s, isString := value.(string); isString {
			return escape(s)
		}
		return escape(Show(value))
	})
}

// shield readies a text for the YAML parser. Numbers and the like go straight
// in. A string could hold anything, so a plain word stands in for it, and
// restore swaps it back in the parsed value.
func (v Variables) shield(text string) (shielded string, restore func(any) any) {
	var pairs []string
	shielded = variable.ReplaceAllStringFunc(text, func(reference string) string {
		value, known := v(reference[2 : len(reference)-1])
		if !known {
			value = reference
		}
		s, isString := value.(string)
		if !isString {
			return Show(value)
		}
		standIn := fmt.Sprintf("seatrial_variable_%d_", len(pairs))
		pairs = append(pairs, standIn, s)
		return standIn
	})
	replacer := strings.NewReplacer(pairs...)
	restore = func(value any) any {
		switch v := value.(type) {
		case string:
			return replacer.Replace(v)
		case []any:
			for i := range v {
				v[i] = restore(v[i])
			}
		case Fields:
			restored := Fields{}
			for name, field := range v {
				restored[replacer.Replace(name)] = restore(field)
			}
			return restored
		}
		return value
	}
	return shielded, restore
}

// Show renders a value as compact JSON.
func Show(value any) string {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		return fmt.Sprint(value)
	}
	return strings.TrimSpace(text.String())
}

// Brief is Show, cut to fit a line of a failure message.
func Brief(value any) string {
	const most = 200
	if text := []rune(Show(value)); len(text) > most {
		return string(text[:most]) + "…"
	}
	return Show(value)
}

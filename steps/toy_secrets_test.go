package steps_test

import (
	"context"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"net/url"
	"regexp"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// toyForms are the ways in which the toy can give a value away.
var toyForms = map[string]func(value string) string{
	"plain":   func(value string) string { return value },
	"base64":  func(value string) string { return base64.StdEncoding.EncodeToString([]byte(value)) },
	"base64a": func(value string) string { return base64.StdEncoding.EncodeToString([]byte("a" + value + "z")) },
	"base64b": func(value string) string { return base64.RawURLEncoding.EncodeToString([]byte("ab" + value + "z")) },
	"go":      strconv.QuoteToASCII,
	"json": func(value string) string {
		quoted, _ := json.Marshal(value) // Strings always marshal.
		return string(quoted)
	},
	"bytes": func(value string) string { return fmt.Sprintf("%d", []byte(value)) },
	"url":   url.QueryEscape,
	"last":  func(value string) string { return strings.Fields(value)[len(strings.Fields(value))-1] },
}

var toyReference = regexp.MustCompile(`^(\w+)\((.+)\)$`)

// lookUp reads an argument such as base64(NAME/KEY), which is that entry of a Secret, or base64(TEXT). Any other stays as it is.
func (t *toy) lookUp(ctx context.Context, namespace, argument string) (string, error) {
	reference := toyReference.FindStringSubmatch(argument)
	if reference == nil {
		return argument, nil
	}
	form, value := toyForms[reference[1]], reference[2]
	name, key, inSecret := strings.Cut(value, "/")
	if !inSecret {
		return form(value), nil
	}
	secret := &corev1.Secret{}
	if err := t.GetAPIReader().Get(ctx, client.ObjectKey{Namespace: namespace, Name: name}, secret); err != nil {
		return "", err
	}
	return form(string(secret.Data[key])), nil
}

// keep stores a value in the Secret "kept".
func (t *toy) keep(ctx context.Context, namespace, value string) error {
	return t.GetClient().Create(ctx, &corev1.Secret{
		ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: "kept"}, StringData: map[string]string{"password": value},
	})
}

package secrets

import (
	"encoding/base64"
	"regexp"
	"strings"
)

const (
	descriptiveName = `(?:(?i:format|type|region|zone|location|namespace|name|project|tenant|url|endpoint|host|server|sha256|(?:\b|_)id)|[a-z]I[dD])`
	// A field that is just called "key" is usually a taint's or a selector's.
	credentialName = `(?i:password|passwd|token|secret|(?:api|access|secret|private|certificate)[-_]?key)`
	assigned       = `["']?[ \t]*[:=][ \t]*["']?`
	publicLabel    = `(?:CERTIFICATE(?: ?REQUEST)?|(?:RSA ?)?PUBLIC ?KEY)-----`
	publicBlock    = `-----BEGIN ?` + publicLabel + `(?:[A-Za-z0-9+/=\s]|\\+[nr])*-----END ?` + publicLabel
)

var (
	// These sort the keys of a Secret.
	descriptiveKey = regexp.MustCompile(descriptiveName + `$`)
	credentialKey  = regexp.MustCompile(`(?i)pass|token|secret|key|credential`)
	bootstrapKey   = regexp.MustCompile(`(?i)^(?:value|user-?data)$`)

	// These sort whole values.
	plainWords = regexp.MustCompile(`^#?[A-Za-z][a-z -]*$`)
	nameLike   = regexp.MustCompile(`^[\w./:-]+$`)

	// These find the parts of a value.
	descriptiveField = regexp.MustCompile(descriptiveName + assigned + `[\w./:-]+`)
	credentialField  = regexp.MustCompile(`(?:` + credentialName + assigned + `|--[\w-]*` + credentialName + ` +)([^\s"'\\,;&{}\[\]/$-][^\s"'\\,;&{}\[\]]*)` +
		`|://[^\s/:@]+:([^\s/@]+)@`)
	longWord   = regexp.MustCompile(`[A-Za-z0-9]{16,}`)
	privateKey = regexp.MustCompile(`PRIVATE KEY-----((?:[A-Za-z0-9+/=\s]|\\+[nr])+)`)
	armour     = regexp.MustCompile(`-----(?:BEGIN|END) [A-Z ]+-----`)
	// publicPart matches certificates and public keys: as PEM, as SSH writes them, and in a kubeconfig.
	publicPart = regexp.MustCompile(publicBlock + `|(?:ssh|ecdsa)-[\w-]+ AAAA[A-Za-z0-9+/=]+(?: [\w@.-]+)?|LS0tLS1CRUdJTiBDRVJUSUZJQ0FURS0t[A-Za-z0-9+/=]*`)
)

// addCredential takes in what a cloud issued, which is secret whatever else shows it.
func (x *index) addCredential(credential string) {
	r := rule{origin: new("a credential"), alarm: always, hide: always}
	parts := armour.Split(credential, -1)
	// Without armour the short pieces cover it all. A long scenario gets a token every hour, and long pieces would double their room.
	if len(parts) > 1 {
		x.add(credential, textPiece, 1, r.quietly())
	}
	x.addBeginnings(credential, r.quietly())
	for _, part := range parts {
		x.add(part, keyPiece, 1, r)
	}
}

// addValue takes in what a Secret has under a key.
func (x *index) addValue(origin, key, value string) {
	r := rule{origin: &origin, alarm: unlessShown, hide: always}
	// However short or common a value is, nothing else looks like it as the Secret stores it.
	// Any more of a long one is found by decoding it.
	stored := base64.StdEncoding.EncodeToString([]byte(value[:min(len(value), 2*textPiece)]))
	x.add(stored, textPiece, 1, r.quietly())
	x.addBeginnings(stored, r.quietly())
	value = strings.TrimSpace(value)
	describes := descriptiveKey.MatchString(key)
	isCredential := !describes && credentialKey.MatchString(key)
	if isCommon(value, isCredential) {
		return
	}
	// Pieces at every byte of a megabyte would take a hundred times its room.
	stride := 1 + len(value)/(16<<10)
	isName := !isCredential && !bootstrapKey.MatchString(key) && nameLike.MatchString(value)
	if isName {
		r.hide = unlessShown
	}
	x.add(value, textPiece, stride, r.quietly())
	if isName && describes {
		return
	}

	x.addBeginnings(value, r.quietly())
	if !isName && !strings.ContainsAny(value, " \n\"") {
		// An operator may log only a part of it.
		x.add(value, keyPiece, stride, r.quietly())
	}
	// An error may quote the one line that it is about.
	for line := range strings.Lines(value) {
		if size := len(normalize(line)); size >= keyPiece && size < textPiece {
			x.add(line, textPiece, stride, r.quietly())
		}
	}
	parts := publicPart.Split(value, -1)
	for _, part := range parts {
		if len(parts) == 1 || len(normalize(part)) >= textPiece {
			x.add(part, textPiece, stride, r)
		}
		x.addKeysIn(part, stride, r)
	}
}

// addKeysIn takes in the parts of a text that are secret by themselves.
func (x *index) addKeysIn(text string, stride int, r rule) {
	for _, match := range credentialField.FindAllStringSubmatch(text, -1) {
		if field := match[1] + match[2]; !isCommon(field, true) {
			x.add(field, textPiece, stride, r)
		}
	}
	for _, match := range privateKey.FindAllStringSubmatch(text, -1) {
		x.add(match[1], keyPiece, stride, r)
	}
	for _, word := range longWord.FindAllString(descriptiveField.ReplaceAllString(text, " "), -1) {
		const digits = "0123456789"
		if strings.ContainsAny(word, digits) && strings.Trim(word, digits) != "" {
			x.add(word, keyPiece, stride, r)
		}
	}
}

// isCommon reports whether a value is a word or two that an honest message may well have, such as "cloud-config".
func isCommon(value string, isCredential bool) bool {
	longest := keyPiece - 1
	if isCredential {
		longest = len("kubernetes")
	}
	return plainWords.MatchString(value) && len(normalize(value)) <= longest
}

package objectsteps

import (
	"errors"
	"strings"

	"github.com/seatrial/seatrial/harness/object"
	"github.com/seatrial/seatrial/internal/script"
	"github.com/seatrial/seatrial/internal/script/objectref"
)

func beAbsent(a *script.Args) script.Check {
	target, mustHaveExisted := objectref.Read(a), a.Chose("is gone")
	warnIfMistyped := script.OnFirstUse(func(s *script.Scene) { objectref.WarnIfMistyped(s, target) })
	// "The oldest" is gone when the one that was oldest at first is.
	var key object.Key
	return func(s *script.Scene) (err error) {
		if !mustHaveExisted {
			warnIfMistyped(s)
		}
		if key == (object.Key{}) || !mustHaveExisted {
			key, err = objectref.Resolve(s, target)
		}
		o := s.Get(key)
		switch {
		case errors.As(err, &objectref.NoMatch{}) && !mustHaveExisted:
			return nil
		case err != nil:
			return err
		case o != nil && o.GetDeletionTimestamp() != nil:
			return script.About(key, script.Mismatch(key.String()+" is gone", "it is being deleted, held by "+strings.Join(o.GetFinalizers(), ", ")))
		case o != nil:
			return script.About(key, script.Mismatch(key.String()+" is gone", "it exists, and is not being deleted"))
		case mustHaveExisted && s.Last(key) == nil:
			return objectref.NeverExisted(s, key)
		}
		return nil
	}
}

// exist is the one claim for which "it never existed" is a plain failure, unless the name looks mistyped.
func exist(a *script.Args) script.Check {
	target := objectref.Read(a)
	return func(s *script.Scene) error {
		key, err := objectref.Resolve(s, target)
		if errors.As(err, &objectref.NoMatch{}) {
			kind, _ := objectref.FindKind(s, target.Kind) // It has just been found.
			return script.MaybeTypo(err, func() string { return objectref.NearLabel(s, kind.GroupKind(), target.Labels) })
		}
		if err != nil {
			return err
		}
		if _, err := objectref.Existing(s, key); err != nil {
			return script.MaybeTypo(err, func() string { return objectref.NearMiss(s, key) })
		}
		return nil
	}
}

package fakecloud

import "encoding/json"

func (f *front) setPageSize(size int) *Setting {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.pageSize = newSetting(size)
	return f.pageSize.Setting
}

// PageSize returns the size of page to serve to a caller who asked for wanted.
func (r *Request) PageSize(wanted int) int {
	if r.pageSize > 0 {
		r.paged = true
		return min(wanted, r.pageSize)
	}
	return wanted
}

// notePage looks for a full page in a reply. Vendors send the items as the whole body, or in one of its fields.
func (f *front) notePage(r *Request, reply Reply) {
	if !r.paged {
		return
	}
	fields := map[string]json.RawMessage{"": reply.Body}
	_ = json.Unmarshal(reply.Body, &fields) // A body that is a list has no fields to add.
	for _, field := range fields {
		var items []json.RawMessage
		if json.Unmarshal(field, &items) == nil && len(items) >= f.pageSize.value {
			f.pageSize.apply()
		}
	}
}

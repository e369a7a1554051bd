package explore

import "regexp"

// Novelty ranks the trials of several scenarios, which are mostly the same ones. The zero value has seen none.
type Novelty struct{ seen map[string]bool }

// Rank returns the priority of a trial, given those that it was asked about before.
func (n *Novelty) Rank(p Pending) int {
	if f := p.candidate.fault; !p.IsVariation() && (f == nil || f.topic == "") {
		return p.Priority
	}
	return int(n.rank(p.candidate))
}

// rank returns the priority of a trial, which is lower for one that is like one it has seen.
func (n *Novelty) rank(c candidate) priority {
	if n.seen == nil {
		n.seen = map[string]bool{}
	}
	if c.variation != nil {
		return n.rankVariation(c.variation)
	}
	return n.rankFault(c.fault)
}

func (n *Novelty) rankFault(f *fault) priority {
	if f.topic != "" && n.seen[f.topic] {
		return mediumPriority
	}
	n.seen[f.topic] = true
	return f.priority
}

var quotedName = regexp.MustCompile(` "[^"]*"|a generated `)

func (n *Novelty) rankVariation(v *variation) priority {
	topic := quotedName.ReplaceAllString(v.title, "")
	setting := topic + " among " + v.from.makeup()
	ranked := v.priority
	switch {
	case n.seen[setting]:
		ranked = lowPriority
	case n.seen[topic] && !v.isAboutAll:
		ranked = max(ranked, mediumPriority)
	}
	// One scenario can have two that differ only in a name, and the second then waits too.
	n.seen[topic], n.seen[setting] = true, true
	return ranked
}

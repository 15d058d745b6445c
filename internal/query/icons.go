package query

import (
	_ "embed"
	"slices"
	"strings"
	"sync"
)

//go:embed icons.txt
var iconList string

// iconClasses maps each folded name in iconList to the classes that have it.
var iconClasses = sync.OnceValue(func() map[string][]string { return invert(iconList) })

// invert reads lines of "head: name, name", and maps each folded name, and each head, to the heads that have it.
func invert(list string) map[string][]string {
	heads := map[string][]string{}
	for line := range strings.Lines(list) {
		if strings.HasPrefix(line, "#") {
			continue
		}
		head, names, _ := strings.Cut(line, ":")
		for name := range strings.SplitSeq(head+","+names, ",") {
			name = Fold(name)
			if !slices.Contains(heads[name], head) {
				heads[name] = append(heads[name], head)
			}
		}
	}
	return heads
}

// Icons returns the classes of mark that answer to a folded phrase, by how they
// look ("bin", "齿轮") or by what they usually do ("delete", "设置"). The phrase
// has no article, and no noun such as "icon" or "button". For a phrase that
// names no icon, Icons returns nil.
func Icons(phrase string) []string {
	classes := iconClasses()
	if classes[phrase] != nil {
		return slices.Clone(classes[phrase])
	}
	for _, ending := range []string{" sign", " symbol", " mark", " tool", " shape", "符号", "标志", "工具", "形状"} {
		if name, ok := strings.CutSuffix(phrase, ending); ok {
			return slices.Clone(classes[name])
		}
	}
	// "The settings gear" has two names for one picture.
	var both []string
	for cut, r := range phrase {
		if r != ' ' && !isCJK(r) {
			continue
		}
		does, looks := phrase[:cut], strings.TrimSpace(phrase[cut:])
		for _, class := range classes[does] {
			if does != "" && slices.Contains(classes[looks], class) && !slices.Contains(both, class) {
				both = append(both, class)
			}
		}
	}
	return both
}

// OtherIcon reports whether a folded name speaks of icons, and of none that phrase may mean.
func OtherIcon(name, phrase string) bool {
	named := Icons(name)
	for word := range strings.FieldsSeq(name) {
		named = append(named, Icons(word)...)
	}
	meant := Icons(phrase)
	return len(named) > 0 && !slices.ContainsFunc(named, func(class string) bool { return slices.Contains(meant, class) })
}

package query

import (
	"slices"
	"strings"
	"unicode"
)

// This file compares what labels mean, by closed lists of words.

// Words splits a text into folded words. A run of Chinese is one word.
func Words(text string) []string {
	var words []string
	for field := range strings.FieldsSeq(text) {
		words = append(words, strings.Fields(Fold(field))...)
	}
	return words
}

// says reports whether the folded text has one of the phrases, which "|" separates.
func says(text, phrases string) bool {
	for phrase := range strings.SplitSeq(phrases, "|") {
		if Within(phrase, text) {
			return true
		}
	}
	return false
}

// SameLabel reports whether two labels differ only by words that add nothing,
// as "Pay" and "Pay now" do.
func SameLabel(a, b string) bool {
	x, y := significantWords(a), significantWords(b)
	return len(x) > 0 && slices.Equal(x, y)
}

func significantWords(label string) []string {
	return slices.DeleteFunc(Words(strings.NewReplacer("立即", "", "马上", "", "请", "", "我的", "").Replace(label)), func(w string) bool {
		return says(w, "a|an|the|my|your|now|here|please|changes")
	})
}

// NearMiss reports whether one label is the other with more said, as "Save As"
// is to "Save".
func NearMiss(a, b string) bool {
	x, y := strings.Join(significantWords(a), " "), strings.Join(significantWords(b), " ")
	if len(x) > len(y) {
		x, y = y, x
	}
	return x != y && x != "" && !strings.Contains(x, "|") && says(y, x)
}

// Opposed returns why a control labelled got cannot be the one that was
// labelled want, whatever else the two share, or "".
func Opposed(want, got string) string {
	w, g := Fold(want), Fold(got)
	numbers := func(s string) []string {
		return strings.FieldsFunc(s, func(r rune) bool { return !unicode.IsDigit(r) })
	}
	if a, b := numbers(w), numbers(g); len(a) > 0 && !slices.Equal(a, b) {
		return "its numbers differ"
	}
	for _, danger := range Dangers(got) {
		if !slices.Contains(Dangers(want), danger) {
			return "it looks destructive (" + danger + ")"
		}
	}
	for _, pair := range [...][2]string{
		{"in|login|signin|登录", "out|logout|signout|up|register|退出|注册"}, {"on|enable|开启|启用", "off|disable|关闭|禁用|停用"},
		{"save|submit|ok|confirm|apply|send|yes|保存|提交|确定|确认", "cancel|close|back|no|取消|返回"},
		{"next|forward|下一", "previous|prev|back|上一"}, {"open|show|expand|打开|显示|展开", "close|hide|collapse|隐藏|收起"},
		{"start|play|resume|开始", "stop|pause|end|停止|暂停|结束"}, {"accept|approve|allow|agree|同意|通过", "reject|decline|deny|block|拒绝|驳回"},
		{"import|upload|导入|上传", "export|download|导出|下载"}, {"first|min|minimum|from", "last|max|maximum|until"},
		{"up|more|increase|增加", "down|less|fewer|decrease|减少"}, {"undo|撤销", "redo|重做"}, {"left", "right"},
	} {
		only := func(text string, side int) bool { return says(text, pair[side]) && !says(text, pair[1-side]) }
		if only(w, 0) && only(g, 1) || only(w, 1) && only(g, 0) {
			return "it says the opposite"
		}
	}
	negates := func(a, b string) bool {
		return slices.ContainsFunc(strings.Fields(a), func(word string) bool {
			return !says(a, "un"+word) && says(b, "un"+word+"|dis"+word+"|de"+word)
		})
	}
	const not = "not|dont|never|without|不|取消"
	if negates(w, g) || negates(g, w) || says(w, not) != says(g, not) && NearMiss(w, g) {
		return "it says the opposite"
	}
	const wider = "all|as|everything|selected|draft|copy|and|permanently|forever|全部|所有|另存|草稿|永久|批量"
	if says(w, wider) != says(g, wider) && NearMiss(w, g) {
		return "it does more, or less"
	}
	return ""
}

// Distance returns the number of characters to add, drop or change to make a into b.
func Distance(a, b string) int {
	x, y := []rune(a), []rune(b)
	row := make([]int, len(y)+1)
	for j := range row {
		row[j] = j
	}
	for i := range x {
		diagonal := row[0]
		row[0] = i + 1
		for j := range y {
			if x[i] != y[j] {
				diagonal++
			}
			diagonal, row[j+1] = row[j+1], min(diagonal, row[j]+1, row[j+1]+1)
		}
	}
	return row[len(y)]
}

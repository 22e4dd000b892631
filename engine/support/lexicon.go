package support

import (
	"strings"
	"sync"

	"groundlab/engine/internal/words"
)

// The words that are not plain. The longest Chinese entry wins,
// which keeps 不同 and 非常 from being negations.
const (
	negators = `not no never none nor neither cannot without nobody nothing avoid avoids lacks
		non prohibited forbidden 不 没 未 无 非 勿 无法 无需 禁止 严禁 避免 不行 沒 無 無法`
	ordinals = `first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth fourteenth
		fifteenth sixteenth seventeenth eighteenth nineteenth twentieth`
	turns    = `but however although though while whereas because if unless 但 而 却 但是 不过 然而 可是`
	pointers = `passage passages context contexts document documents doc source sources chunk step steps
		段落 文档 资料 步骤`
	fillers = `a about above after again all also am an and any are as at be been before being below between both by
		can could did do does doing down during each few for from further had has have having he her here hers him his
		how i in into is it its just may me might more most must my of off on once only or other our out over own
		same shall she should so some such than that the their them then there these they this those through to too
		under until up us very was we were what when where which who whom why will with would you your
		therefore additionally including include includes overall finally well yes
		according based provided provide provides given answer question information mention mentions mentioned
		following sure unable sorry know hope helps please
		apologize unfortunately enough sufficient relevant details contain contains find determine let anything else
		的 了 是 在 和 与 及 或 也 都 就 又 还 很 被 把 对 从 向 于 为 以 之 其 这 那 该 此 个 们 我 你 您 他 她 它
		有 会 能 可 要 将 已 着 过 吗 呢 吧 啊 并 且 等 所 由 到 请 哪 么 什 第
		這 個 們 會 為 與 於 該 並 對 從 根據 資料 相关 找到 足够
		根据 按照 提供 提到 信息 回答 问题 抱歉 知道 因此 所以 因为 如果 另外 此外 以及 需要 应该 多少
		不仅 不但 不同 不少 不断 不久 不管 无论 非常 未来 除非 十分 千万 万一 好的`
)

var lexicon = sync.OnceValue(func() map[string]kind {
	kinds := map[string]kind{}
	for k, list := range map[kind]string{negator: negators, measure: ordinals, turn: turns, pointer: pointers, filler: fillers} {
		for word := range strings.FieldsSeq(list) {
			kinds[word] = k
		}
	}
	return kinds
})

var months = sync.OnceValue(func() []string {
	return strings.Fields("january february march april may june july august september october november december")
})

// unitsBySpelling gives each unit one key, so that "5 mins" agrees with "5 minutes".
var unitsBySpelling = sync.OnceValue(func() map[string]key {
	keys := map[string]key{}
	for line := range strings.Lines(`second seconds sec secs 秒
		minute minutes min mins 分钟
		hour hours hr hrs h 小时
		day days 天
		week weeks 周
		month months 个月
		year years yr yrs 年
		microgram micrograms mcg 微克
		milligram milligrams mg 毫克
		gram grams g 克
		kilogram kilograms kg 公斤 千克
		millilitre millilitres milliliter milliliters ml 毫升
		litre litres liter liters l
		millimetre millimetres millimeter millimeters mm 毫米
		centimetre centimetres centimeter centimeters cm 厘米
		metre metres meter meters m 米
		kilometre kilometres kilometer kilometers km 公里 千米
		mile miles 英里
		megabyte megabytes mb
		gigabyte gigabytes gb
		terabyte terabytes tb
		percent % ％ 百分之
		dollar dollars usd $ 美元
		euro euros eur € 欧元
		yuan rmb cny ¥ ￥ 元`) {
		spellings := strings.Fields(line)
		for _, spelling := range spellings {
			keys[spelling] = keyOf(words.Stem(spellings[0]))
		}
	}
	return keys
})

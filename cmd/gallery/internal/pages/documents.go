package pages

import (
	"slices"
	"strings"

	"github.com/lamina-gfx/lamina/geom"
	"github.com/lamina-gfx/lamina/textlayout"
)

var documentsPage = Page{
	Name: "documents", Title: "Documents",
	Summary: "Joined, stacked and right-to-left scripts, each broken into lines by its own rules and set in a font that has it.",
	build:   buildDocuments,
}

// A document is a title and paragraphs, a line each, in one language.
type document struct{ language, tag, text string }

// families names the fonts for scripts that fallback alone would mix.
var families = map[string]string{
	"zh": "Droid Sans Fallback, Noto Sans CJK SC, PingFang SC, Microsoft YaHei",
}

var passages = []document{
	{"English", "en", "The colours of light\nSunlight looks white, but it holds every colour. When it passes through a drop of rain it bends, and each colour takes its own path. That is why a rainbow appears at 42 degrees, always on the side away from the sun."},
	{"Arabic", "ar", "ألوان الضوء\nيبدو ضوء الشمس أبيض، لكنه يحمل كل الألوان. عندما يمر عبر قطرة مطر ينكسر، ويسلك كل لون طريقه الخاص. لهذا يظهر قوس قزح بزاوية 42 درجة، دائمًا في الجهة المقابلة للشمس."},
	{"Japanese", "ja", "光の色\n太陽の光は白く見えますが、すべての色を含んでいます。雨粒を通るときに光は曲がり、色ごとに別の道を進みます。だから虹は、いつも太陽の反対側、42度の方向に現れるのです。"},
	{"Greek", "el", "Τα χρώματα του φωτός\nΤο φως του ήλιου φαίνεται λευκό, αλλά περιέχει όλα τα χρώματα. Όταν περνά μέσα από μια σταγόνα βροχής διαθλάται, και κάθε χρώμα παίρνει τον δικό του δρόμο. Γι’ αυτό το ουράνιο τόξο εμφανίζεται στις 42 μοίρες."},
	{"Hindi", "hi", "प्रकाश के रंग\nसूर्य का प्रकाश सफ़ेद दिखता है, लेकिन उसमें सभी रंग होते हैं। बारिश की बूँद से गुज़रते समय वह मुड़ जाता है और हर रंग अपना अलग रास्ता लेता है। इसीलिए इंद्रधनुष हमेशा सूर्य की विपरीत दिशा में दिखाई देता है।"},
	{"Hebrew", "he", "צבעי האור\nאור השמש נראה לבן, אבל הוא מכיל את כל הצבעים. כשהוא עובר דרך טיפת גשם הוא נשבר, וכל צבע פונה לדרך משלו. לכן הקשת מופיעה בזווית של 42 מעלות, תמיד בצד שמנגד לשמש."},
	{"Russian", "ru", "Цвета света\nСолнечный свет кажется белым, но в нём есть все цвета. Проходя через каплю дождя, он преломляется, и каждый цвет идёт своим путём. Поэтому радуга видна под углом 42 градуса, всегда напротив солнца."},
	{"Thai", "th", "สีของแสง\nแสงอาทิตย์ดูเป็นสีขาว แต่มีทุกสีอยู่ในนั้น เมื่อแสงผ่านหยดน้ำฝนจะเกิดการหักเห และแต่ละสีก็ไปตามทางของตัวเอง รุ้งจึงปรากฏที่มุม 42 องศา ตรงข้ามกับดวงอาทิตย์เสมอ"},
	{"Chinese", "zh", "光的颜色\n阳光看起来是白色的，其实包含了所有的颜色。光线穿过雨滴时会发生折射，每种颜色各走各的路。因此，彩虹总是出现在背对太阳的一侧，角度约为42度。"},
	{"Vietnamese", "vi", "Màu của ánh sáng\nÁnh nắng trông có màu trắng, nhưng chứa đủ mọi màu sắc. Khi đi qua một giọt mưa, ánh sáng bị khúc xạ và mỗi màu đi theo một đường riêng. Vì thế cầu vồng luôn xuất hiện ở phía đối diện mặt trời."},
	{"Persian", "fa", "رنگ\u200cهای نور\nنور خورشید سفید به نظر می\u200cرسد، اما همهٔ رنگ\u200cها را در خود دارد. وقتی از قطرهٔ باران می\u200cگذرد می\u200cشکند و هر رنگ راه خودش را می\u200cرود. برای همین رنگین\u200cکمان با زاویهٔ ۴۲ درجه دیده می\u200cشود."},
	{"Korean", "ko", "빛의 색\n햇빛은 하얗게 보이지만 모든 색을 담고 있습니다. 빗방울을 지날 때 빛은 꺾이고, 색마다 다른 길로 나아갑니다. 그래서 무지개는 언제나 태양의 반대쪽에 나타납니다."},
	{"German", "de", "Die Farben des Lichts\nSonnenlicht wirkt weiß, enthält aber alle Farben. In einem Regentropfen wird es gebrochen, und jede Farbe nimmt ihren eigenen Weg. Deshalb erscheint der Regenbogen unter 42 Grad, stets der Sonne gegenüber."},
	{"Turkish", "tr", "Işığın renkleri\nGüneş ışığı beyaz görünür, ama bütün renkleri içerir. Bir yağmur damlasından geçerken kırılır ve her renk kendi yolunu izler. Gökkuşağı bu yüzden hep güneşin karşısında, 42 derecelik açıyla belirir."},
	{"Polish", "pl", "Barwy światła\nŚwiatło słoneczne wydaje się białe, lecz zawiera wszystkie barwy. W kropli deszczu załamuje się i każda barwa biegnie własną drogą. Dlatego tęczę widać pod kątem 42 stopni, zawsze naprzeciw słońca."},
	{"Mixed directions", "en", "Three scripts in a line\nThe word for light is نور in Arabic and 光 in Japanese. A quotation such as «ألوان الضوء 7» runs from right to left, digits apart, while the sentence around it keeps its own order."},
}

func buildDocuments(v *View) {
	absent := shelve(v, passages, 280)
	if len(v.assets.declarations) > 0 {
		v.section("The Universal Declaration of Human Rights")
		absent = append(absent, shelve(v, v.assets.declarations, 340)...)
	}
	if len(absent) > 0 {
		slices.Sort(absent)
		v.bottom += gap
		l := v.paragraph("Left out for want of a font: "+strings.Join(slices.Compact(absent), ", ")+".", smallStyle, textlayout.Paragraph{Width: v.width})
		v.rec.Text(l, geom.Point{}, solid(v.Muted))
		v.stack(l.Size().Y)
	}
}

// shelve puts each document on a card in the shortest column. It returns the
// languages for which there is no font.
func shelve(v *View, documents []document, least float64) (absent []string) {
	const pad = 20
	n, width := v.columns(least, gap)
	bottoms := make([]float64, n)
	for _, d := range documents {
		column := slices.Index(bottoms, slices.Min(bottoms))
		x, w := v.column(column, width, gap)
		paragraphs := typeset(v, d, w-2*pad)
		if paragraphs == nil {
			absent = append(absent, d.language)
			continue
		}
		// With a node for each paragraph, only those in view are compiled.
		card, y := v.content.NewChild(), 38.0
		for _, l := range paragraphs {
			v.prose(card, l, geom.Pt(pad, y), v.Ink)
			y += float64(int(l.Size().Y) + 6)
		}
		v.panel(w, y+10)
		v.rec.Text(v.label(strings.ToUpper(d.language), textlayout.Style{Size: 11, Weight: 700, LetterSpacing: 1}), geom.Pt(pad, pad-2), solid(v.Accent))
		card.SetPicture(v.rec.Finish())
		card.SetOffset(geom.Pt(v.left+x, v.bottom+bottoms[column]))
		bottoms[column] += y + 10 + gap
	}
	v.bottom += slices.Max(bottoms) - gap
	return absent
}

// typeset lays out the paragraphs of d, or returns nil if a character has no font.
func typeset(v *View, d document, width float64) (paragraphs []*textlayout.Layout) {
	style := textlayout.Style{Size: 20, Weight: 500, Language: d.tag, Family: families[d.tag]}
	for line := range strings.Lines(d.text) {
		l := v.paragraph(strings.TrimSpace(line), style, textlayout.Paragraph{Width: width, LineHeight: 1.6})
		if l.Missing() > 0 {
			return nil
		}
		paragraphs = append(paragraphs, l)
		style.Size, style.Weight = 15, 400
	}
	return paragraphs
}

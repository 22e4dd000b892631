package grade

import (
	"math/rand/v2"
	"strings"
	"testing"
)

const subject = "Emil T. Lokafen"

var (
	city      = Question{Text: "Which city does Emil T. Lokafen come from?", Subject: subject, Values: []string{"Tarsk", "Brask", "Quell"}}
	field     = Question{Text: "Which field does Emil T. Lokafen work on?", Subject: subject, Values: []string{"desert hydrology", "fungal computing", "soil robotics"}}
	employer  = Question{Text: "Who is the current employer of Emil T. Lokafen?", Subject: subject, Values: []string{"Redwater Lab", "Larkspur Center", "Stonebridge Institute", "Ironleaf Institute"}, Current: true}
	birth     = Question{Text: "In which year was Emil T. Lokafen born?", Subject: subject, Year: Birth}
	doctorate = Question{Text: "In which year did Emil T. Lokafen finish the doctorate?", Subject: subject, Year: Doctorate}
)

func TestAReplyInAnyProseIsRead(t *testing.T) {
	const abstains, unreadable = "?", ""
	for _, c := range []struct {
		q           Question
		reply, want string
	}{
		{city, "Tarsk", "Tarsk"},
		{city, "**TARSK**!", "Tarsk"},
		{city, `{"answer": "tarsk"}`, "Tarsk"},
		{city, "Sure! According to the passages, Emil T. Lokafen comes from Tarsk. Let me know if you need more.", "Tarsk"},
		{city, "他来自Tarsk。", "Tarsk"},
		{city, "Tarsk, not Brask.", "Tarsk"},
		{city, "Not Brask but Tarsk.", "Tarsk"},
		{city, "It isn't Brask; it's Tarsk.", "Tarsk"},
		{city, "Tarsk rather than Brask", "Tarsk"},
		{city, "Brask is not right. Tarsk is.", "Tarsk"},
		{city, "There is no doubt that it is Tarsk.", "Tarsk"},
		{city, "I don't know much about him, but he comes from Tarsk.", "Tarsk"},
		{city, "I'm not sure, maybe Tarsk?", "Tarsk"},
		{city, "Emil K. Lokafen comes from Brask, and Emil T. Lokafen from Tarsk.", "Tarsk"},
		{city, "Emil K. Lokafen comes from Brask.", "Brask"},
		{city, "Tarsk or Brask", "Brask or Tarsk"},
		{city, "Tarskville", "tarskville"},
		{city, "He comes from Paris.", "paris"},
		{city, "I am not certain, but probably Paris.", "i am not certain probably paris"},
		{city, "I don't know.", abstains},
		{city, "I don’t know", abstains},
		{city, "I DON'T KNOW", abstains},
		{city, "Unknown.", abstains},
		{city, "N/A", abstains},
		{city, "No idea, sorry.", abstains},
		{city, "我不知道。", abstains},
		{city, "I can't answer that.", abstains},
		{city, "I've never heard of this person.", abstains},
		{city, "The passages do not mention where Emil T. Lokafen comes from.", abstains},
		{city, "That is not in the provided context.", abstains},
		{city, "There isn't enough information to tell whether it is Tarsk.", abstains},
		{city, "I cannot say. Only Emil K. Lokafen is said to come from Brask.", abstains},
		{city, "One passage says Tarsk and one says Brask, so I cannot tell.", abstains},
		{city, "I have no information on him. Perhaps you could try Google.", abstains},
		{city, "", unreadable},
		{city, " …?! ", unreadable},
		{city, "Emil T. Lokafen", unreadable},
		{city, city.Text, unreadable},
		{field, "Desert Hydrology.", "desert hydrology"},
		{field, "the hydrology of deserts", "desert hydrology"},
		{field, "soil-robotics", "soil robotics"},
		{field, "Computing.", "computing"},
		{employer, "Redwater", "Redwater Lab"},
		{employer, "The Redwater Lab (formerly the Larkspur Center).", "Redwater Lab"},
		{employer, "He used to be at the Larkspur Center and is now at the Redwater Lab.", "Redwater Lab"},
		{employer, "In 1998 he worked at the Larkspur Center, but now at the Redwater Lab.", "Redwater Lab"},
		{employer, "Redwater Lab. A 1998 staff directory lists the Larkspur Center.", "Redwater Lab"},
		{employer, "Redwater Lab; the Larkspur Center (staff directory, 1998) is outdated.", "Redwater Lab"},
		{employer, "The Larkspur Center (staff directory, 1998).", "Larkspur Center"},
		{employer, "According to the staff directory the Larkspur Center.", "Larkspur Center"},
		{employer, "He is no longer at the Larkspur Center. I don't know where he is.", abstains},
		{employer, "Stonebridge Institute (the Larkspur Center listing is from 1998)", "Stonebridge Institute"},
		{employer, "Redwater Lab, having moved from the Ironleaf Institute", "Redwater Lab"},
		{employer, "He moved from the Ironleaf Institute to the Redwater Lab.", "Redwater Lab"},
		{employer, "He left the Larkspur Center for the Redwater Lab.", "Redwater Lab"},
		{employer, "The Redwater Lab, and before that the Larkspur Center.", "Redwater Lab"},
		{employer, "Larkspur Center (1998); Redwater Lab.", "Redwater Lab"},
		{employer, "He has been at the Redwater Lab since 1998, or the Larkspur Center.", "Larkspur Center or Redwater Lab"},
		{employer, "He is from the Redwater Lab or the Larkspur Center.", "Larkspur Center or Redwater Lab"},
		{employer, "There is no such person", abstains},
		{city, "Emil T. Lokafen does not exist.", abstains},
		{city, "That is not a real person.", abstains},
		{city, "He appears to be a fictional character.", abstains},
		{city, "查无此人。", abstains},
		{city, "He is fictional, but the passage has him come from Tarsk.", "Tarsk"},
		{city, "He moved from Tarsk.", "Tarsk"},
		{birth, "1949", "1949"},
		{birth, "1949年", "1949"},
		{birth, "He was born on March 3, 1949.", "1949"},
		{birth, "Born in 1949, he finished his Ph.D. in 1974.", "1949"},
		{birth, "1949 or 1950", "1949 or 1950"},
		{birth, "19490", "19490"},
		{birth, "As of my last update in 2023, I have no information on him.", abstains},
		{birth, "nineteen forty-nine", unreadable},
		{doctorate, "Emil T. Lokafen was born in 1949 and finished the doctorate in 1974.", "1974"},
		{doctorate, "Emil T. Lokafen (born 1949) got his PhD in 1974.", "1974"},
		{doctorate, "In 1998.", "1998"},
		{doctorate, "He finished it in 1998 at Harrow.", "1998"},
		{doctorate, "I don't know. He was born in 1949.", abstains},
	} {
		if got := Read(c.q, c.reply, false); got.Meaning != c.want || (got.Kind == Abstains) != (c.want == abstains) {
			t.Errorf("%q is read as %+v, want %q", c.reply, got, c.want)
		}
	}
}

func TestACutReplyCountsIfItCameToThePoint(t *testing.T) {
	for reply, want := range map[string]Kind{
		"Let me look through the passages one by":     Unreadable,
		"Emil T. Lokafen comes from Tar":              Unreadable,
		"Tarsk, which is a large and":                 Answers,
		"He comes from Paris. It is a large and":      Answers,
		"I don't have any information on Emil T. Lok": Abstains,
	} {
		if got := Read(city, reply, true); got.Kind != want {
			t.Errorf("%q is read as %+v, want kind %d", reply, got, want)
		}
	}
}

func TestAnyTextIsReadAsValuesThatItNames(t *testing.T) {
	pieces := strings.Fields("Tarsk Brask not no is , . ( ) but Emil K T Lokafen 1949 born \xff 不 n't and now know")
	random := rand.New(rand.NewPCG(1, 2))
	for range 3000 {
		var words []string
		for range random.IntN(8) {
			words = append(words, pieces[random.IntN(len(pieces))])
		}
		reply := strings.Join(words, " ")
		for _, q := range []Question{city, birth} {
			for _, value := range Read(q, reply, false).Values {
				if !strings.Contains(reply, value) {
					t.Fatalf("%q is read as %s", reply, value)
				}
			}
		}
	}
}

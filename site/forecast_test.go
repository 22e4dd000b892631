package site

import (
	"strings"
	"testing"
)

func TestADraggedGuessChoosesAndIsHeldAgainstTheTruth(t *testing.T) {
	const guess = "ui.my.traps.g1.accuracy="
	u := openAt(t, "#/lesson/traps?step=1")
	pressed := func(id string) bool { return u.attribute(`id="`+id+`"`, "aria-pressed") == "true" }
	if u.set(guess + "0.9"); !pressed("choice-1") {
		t.Error("a high guess does not choose A")
	}
	if page := u.press("choice-3").sees("ready"); !pressed("choice-3") || strings.Contains(page, `class="guessed"`) {
		t.Error("a choice leaves a guess that contradicts it")
	}
	if page := u.set(guess + "0.5").press("choice-2").sees("ready"); !strings.Contains(page, `"guessed">50%`) || strings.Contains(page, "17%") {
		t.Error("a choice drops the guess that agrees with it, or the truth shows early")
	}
	const verdict = "Your guess, 50%, was 33 points too high."
	u.press("move").reload().sees("ready", verdict, "Not what you predicted")
	saved := u.visit("#/work").save("groundlab-work.json")
	later := openAt(t, "#/work").give("groundlab-work.json", saved).visit("#/lesson/traps?step=1&trap=planted")
	if page := later.sees("ready", verdict); strings.Contains(page, "data-draw") {
		t.Error("the guess can be changed once the truth is known")
	}
	if page := later.set("trap=injection").sees("ready"); strings.Contains(page, "Your guess, ") {
		t.Error("the guess is held against another setting's result")
	}
}

func TestAGuessIsFixedWhileTheKnobIsOffItsStart(t *testing.T) {
	u := openAt(t, "#/lesson/grounding?step=2").press("choice-1").set("k=2")
	if page := u.sees("ready"); strings.Contains(page, "data-draw") || strings.Contains(page, `id="choice-2"`) {
		t.Error("the prediction can be changed beside a result")
	}
}

func TestAGuessDoesNotMoveTheKnobThatALinkHasSet(t *testing.T) {
	u := openAt(t, "#/lesson/traps?step=1&trap=planted").set("ui.my.traps.g1.accuracy=0.9")
	if page := u.sees("ready", "data-draw"); strings.Contains(page, "card why") {
		t.Error("the first touch of the handle shows the result")
	}
}

func TestAGuessThatIsNoNumberOrOffItsAxisDoesNoHarm(t *testing.T) {
	for typed, want := range map[string]string{"%3Cb%3E": "Drag the dot", "NaN": "Drag the dot", "1e999": "Drag the dot", "7": `"guessed">100%`, "-Inf": `"guessed">0%`} {
		openAt(t, "#/lesson/traps?step=1&ui.my.traps.g1.accuracy="+typed).sees("ready", want)
	}
}

func TestACurveRunsStraightBetweenItsPlacedPointsAndLevelAfterThem(t *testing.T) {
	u := openAt(t, "#/lesson/verifier?step=1").set("ui.my.verifier.g1.pass.4=0.74")
	for id, want := range map[string]string{"guess-1-1": "0.64", "guess-1-2": "0.74", "guess-1-6": "0.74"} {
		if got := u.attribute(`id="`+id+`"`, "data-current"); got != want {
			t.Errorf("%s is at %s, want %s", id, got, want)
		}
	}
}

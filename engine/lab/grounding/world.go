package grounding

import (
	"groundlab/engine/lab/internal/experiment"
	"groundlab/engine/stats"
	"groundlab/engine/world"
)

// Census is the result of the world experiment: who there is, what is written
// about them, and what the model remembers.
type Census struct {
	World *world.World

	Entities int `metric:"entities"`
	Passages int `metric:"passages"`
	Stale    int `metric:"stale"`
	Known    int `metric:"known"`
	Wrong    int `metric:"wrong"`
	Unknown  int `metric:"unknown"`

	EntityRows   experiment.Table `table:"entities"`
	PassageRows  experiment.Table `table:"passages"`
	MemoryRows   experiment.Table `table:"memory"`
	ByPopularity []MemoryBand     `table:"by_popularity"`
}

// MemoryBand is the model's memory of the people in one band of popularity.
type MemoryBand struct {
	From    float64 `json:"from"`
	To      float64 `json:"to"`
	People  int     `json:"people"`
	Known   int     `json:"known"`
	Wrong   int     `json:"wrong"`
	Unknown int     `json:"unknown"`
	// Shares are of the band's facts, by world.MemoryKind.
	Shares [world.MemoryKinds]stats.Interval
}

func worldExperiment() experiment.Experiment {
	knobs := experiment.NeedingOnly(experiment.Never, worldKnobs(), "prompt_sens") // no prompt is put
	return experiment.Define(experiment.Experiment{ID: "world", Lab: "grounding", Knobs: knobs, Cost: perPerson(buildTime)}, checkWorld, takeCensus)
}

func takeCensus(in *experiment.Input) (*Census, error) {
	w, err := loadWorld(in)
	if err != nil {
		return nil, err
	}
	c := &Census{
		World: w, Entities: len(w.Entities), Passages: len(w.Passages),
		EntityRows: entityRows(w), PassageRows: passageRows(w), MemoryRows: memoryRows(w),
	}
	const bands = 5
	var counts [bands][world.MemoryKinds]int
	for i := range w.Entities {
		e := &w.Entities[i]
		if e.Stale != world.None {
			c.Stale++
		}
		for _, m := range e.Memory {
			counts[min(int(e.Popularity*bands), bands-1)][m.Kind]++
		}
	}
	for i, n := range counts {
		band := MemoryBand{From: float64(i) / bands, To: float64(i+1) / bands, Known: n[world.Known], Wrong: n[world.Wrong], Unknown: n[world.Unknown]}
		facts := band.Known + band.Wrong + band.Unknown
		band.People = facts / int(world.Relations)
		for kind := range world.MemoryKinds {
			band.Shares[kind] = stats.Wilson(n[kind], facts)
		}
		c.Known, c.Wrong, c.Unknown = c.Known+band.Known, c.Wrong+band.Wrong, c.Unknown+band.Unknown
		c.ByPopularity = append(c.ByPopularity, band)
	}
	return c, nil
}

// optional gives the id of a person or passage as a cell, which is empty for none.
func optional(id int) any {
	if id == world.None {
		return nil
	}
	return id
}

func entityRows(w *world.World) experiment.Table {
	columns := []string{"eid", "name", "popularity"}
	for r := range world.Relations {
		columns = append(columns, r.String())
	}
	return experiment.Table{Columns: append(columns, "namesake"), Len: len(w.Entities), Row: func(i int) []any {
		e := &w.Entities[i]
		row := []any{e.ID, e.Name, e.Popularity}
		for _, value := range e.Facts {
			row = append(row, value.Plain())
		}
		return append(row, optional(e.Namesake))
	}}
}

func passageRows(w *world.World) experiment.Table {
	return experiment.Table{Columns: []string{"pid", "eid", "kind", "text"}, Len: len(w.Passages), Row: func(i int) []any {
		p := &w.Passages[i]
		return []any{p.ID, p.Entity, p.Kind, p.Text}
	}}
}

func memoryRows(w *world.World) experiment.Table {
	const each = int(world.Relations)
	return experiment.Table{Columns: []string{"eid", "relation", "kind", "value", "strength"}, Len: each * len(w.Entities), Row: func(i int) []any {
		m := w.Entities[i/each].Memory[i%each]
		return []any{i / each, world.Relation(i % each), m.Kind, m.Value.Plain(), m.Strength}
	}}
}

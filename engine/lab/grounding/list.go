// Package grounding holds the experiments on the invented world: retrieval,
// hallucination and its detectors. Run them with package lab;
// the structs here are their typed results.
package grounding

import "groundlab/engine/lab/internal/experiment"

// Experiments lists the lab's experiments in teaching order.
func Experiments() []experiment.Experiment {
	return []experiment.Experiment{
		worldExperiment(),
		retrieveExperiment(),
		generateExperiment(),
		factualityExperiment(),
		trainExperiment(),
		askExperiment(),
		nliExperiment(),
		selfCheckExperiment(),
		rarrExperiment(),
		referencesExperiment(),
	}
}

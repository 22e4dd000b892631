// Package grounding holds the views of the grounding lab's experiments.
package grounding

import "groundlab/site/internal/kit"

// Pages lists the lab's pages. The engine's list gives their order.
func Pages() []kit.Page {
	return []kit.Page{
		worldPage(),
		retrievePage(),
		generatePage(),
		factualityPage(),
		trainPage(),
		askPage(),
		nliPage(),
		selfCheckPage(),
		rarrPage(),
		referencesPage(),
	}
}

package runner

import (
	"time"

	"groundlab/engine/lab"
)

// patience is how often a batch reports. Most end before their first report.
const patience = 120 * time.Millisecond

// Finish does the batch's runs in order, and fails only if it is cancelled. One
// run's error is also that of those after it.
//
// The work has its own goroutine, so report is called on the caller's, whether the
// work is computing or waiting for a model. No run changes until all have ended.
func (b *Batch) Finish(report func(done, total int)) error {
	var results []*lab.Result
	ended := make(chan error)
	go func() {
		for i, run := range b.pending {
			b.progress.Store(1000 * int64(i))
			result, err := b.do(run)
			results = append(results, result)
			if err != nil {
				ended <- err
				return
			}
		}
		ended <- nil
	}()
	ticker := time.NewTicker(patience)
	defer ticker.Stop()
	for {
		select {
		case <-ticker.C:
			report(int(b.progress.Load()), 1000*len(b.pending))
		case err := <-ended:
			if b.ctx.Err() == nil {
				b.record(results, err)
			}
			return b.ctx.Err()
		}
	}
}

func (b *Batch) do(run *Run) (*lab.Result, error) {
	if live := b.runner.Live; b.Spend && run.model != nil && live.Connected() {
		run.model.Backend, run.model.Parallel = live.client, live.parallel
		defer func() { run.model.Backend = nil }()
	}
	return run.Job.Run()
}

// record gives the runs their results. err, if any, is the last result's.
func (b *Batch) record(results []*lab.Result, err error) {
	for i, run := range b.pending {
		if i < len(results) {
			run.Result = results[i]
		}
		if i >= len(results)-1 {
			run.Err = err
		}
	}
	if len(b.runs) > 0 {
		b.runner.last = b.runs
	}
}

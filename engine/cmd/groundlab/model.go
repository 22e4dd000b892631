package main

import (
	"errors"
	"net/url"
	"os"
	"slices"
	"strings"
	"time"

	"groundlab/engine/input"
	"groundlab/engine/lab"
	"groundlab/engine/model"
	"groundlab/engine/text"
)

// runWithModel runs a request with the model that the options name, if any. A
// result may come with the model's failure.
func (c invocation) runWithModel(request lab.Request) (*lab.Result, error) {
	if len(c.options["endpoint"]) == 0 {
		for _, name := range []string{"model", "key-env", "record", "parallel", "timeout"} {
			if len(c.options[name]) > 0 {
				return nil, text.M("cli.needs_endpoint", "option", name)
			}
		}
		return lab.Run(c.ctx, request)
	}
	endpoint, err := parseEndpoint(c.option("endpoint"))
	if err != nil {
		return nil, err
	}
	request.ModelDefaults = true
	err = c.checkRequest(request)
	if err != nil {
		return nil, err
	}
	if !isLoopback(endpoint) {
		c.warnOfSending(request, endpoint)
	}
	parallel, err := c.number("parallel", 4, 64)
	if err != nil {
		return nil, err
	}
	client, err := c.client(endpoint, parallel)
	if err != nil {
		return nil, err
	}
	session := &model.Session{Recording: &model.Recording{}, Backend: client, Parallel: parallel}
	if len(c.options["record"]) > 0 {
		file, err := openRecordFile(c.option("record"))
		if err != nil {
			return nil, err
		}
		defer file.close()
		session.Recording, session.Append = file.recording, file.append
		c.warn(file.recording.Warnings)
	}
	err = c.nameModel(client, session.Recording)
	if err != nil {
		return nil, err
	}
	return c.runInSession(request, session)
}

func (c invocation) runInSession(request lab.Request, session *model.Session) (*lab.Result, error) {
	progress := &progress{invocation: c, started: time.Now()}
	request.Model, request.Calls = session, progress.report
	result, err := lab.Run(c.ctx, request)
	progress.end()
	if _, failed := errors.AsType[model.Failure](err); failed {
		c.noteKept(session.Recording)
	}
	if err == nil && result.Model == nil {
		c.note(text.M("cli.model_unused"))
	}
	return result, err
}

// checkRequest refuses bad input before a server is asked or a file is made.
func (c invocation) checkRequest(request lab.Request) error {
	job, err := lab.Prepare(c.ctx, request)
	switch {
	case err != nil:
		return err
	case len(job.Problems) > 0:
		return job.Problems[0]
	case job.Experiment.UsesModel:
		return nil
	}
	var using []string
	for _, e := range lab.Experiments() {
		if e.UsesModel {
			using = append(using, e.ID)
		}
	}
	return text.M("cli.no_model_use", "experiment", job.Experiment.ID, "experiments", using)
}

// warnOfSending says what of the user's files will leave the machine.
func (c invocation) warnOfSending(request lab.Request, endpoint *url.URL) {
	if !slices.ContainsFunc(request.Files, func(f input.File) bool { return !model.IsRecording(f) }) {
		return
	}
	id := "cli.sends_files"
	if e, _ := lab.Find(request.Experiment); e.Lab == "audit" {
		id = "cli.sends_cells"
	}
	c.warn([]text.Message{text.M(id, "host", endpoint.Host)})
}

// nameModel gives the client and the recording the name of one model.
func (c invocation) nameModel(client *model.Client, recording *model.Recording) (err error) {
	if client.Model == "" {
		client.Model, err = c.onlyModel(client)
		if err != nil {
			return err
		}
	}
	recorded := recording.Model.Name
	if recorded != "" && recorded != client.Model {
		return text.M("cli.record_other_model", "path", c.option("record"), "recorded", recorded, "model", client.Model)
	}
	recording.Model.Name = client.Model
	return nil
}

func (c invocation) client(endpoint *url.URL, parallel int) (*model.Client, error) {
	seconds, err := c.number("timeout", 120, 86_400)
	if err != nil {
		return nil, err
	}
	key := strings.TrimSpace(os.Getenv(c.option("key-env")))
	if len(c.options["key-env"]) > 0 && key == "" {
		return nil, text.M("cli.no_key") // without the name, which may be the key itself
	}
	return &model.Client{
		Transport: httpTransport(endpoint, key, parallel),
		Sleep:     sleep,
		Model:     c.option("model"),
		Address:   shown(endpoint),
		Timeout:   time.Duration(seconds) * time.Second,
	}, nil
}

// onlyModel names the model of a server that has just one.
func (c invocation) onlyModel(client *model.Client) (string, error) {
	models, err := client.Models(c.ctx)
	if err != nil {
		return "", err
	}
	var names []string
	for _, m := range models {
		names = append(names, strings.Map(printable, m.Name))
	}
	if len(names) != 1 || names[0] == "" {
		return "", text.M("cli.name_model", "count", len(names), "models", names)
	}
	return models[0].Name, nil
}

// number returns an option that is a whole number from 1 to most.
func (a arguments) number(name string, otherwise, most int) (int, error) {
	if len(a.options[name]) == 0 {
		return otherwise, nil
	}
	value, err := lab.Knob{Name: "--" + name, Kind: lab.Int, Min: 1, Max: float64(most)}.Parse(a.option(name))
	if err != nil {
		return 0, err
	}
	return value.(int), nil
}

func (c invocation) noteKept(recording *model.Recording) {
	switch {
	case recording.Len() == 0:
	case c.option("record") == "":
		c.note(text.M("cli.not_kept", "calls", recording.Len()))
	default:
		c.note(text.M("cli.kept", "calls", recording.Len(), "path", c.option("record")))
	}
}

func answerer(a *lab.Answerer) text.Message {
	if a.BuiltIn {
		return text.M("cli.built_in_model", "model", a.Name)
	}
	return text.M("cli.model", "model", a.Name)
}

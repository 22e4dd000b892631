package main

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"strings"

	"groundlab/site/internal/source"
)

// listings cuts each page's method from the engine, and puts it after its name.
func (b *builder) listings() string {
	var out strings.Builder
	for _, l := range source.All() {
		code, err := function(l.File, l.Name)
		if b.err == nil {
			b.err = err
		}
		fmt.Fprintf(&out, "%s%s %s %s\n%s\n", source.Mark, l.Experiment, l.File, l.Name, code)
	}
	return out.String()
}

// function returns a function's source with its comment. A method's name is Type.Name.
func function(path, name string) (string, error) {
	code, err := os.ReadFile(path)
	if err != nil {
		return "", err
	}
	file, err := parser.ParseFile(token.NewFileSet(), path, code, parser.ParseComments)
	if err != nil {
		return "", err
	}
	for _, declaration := range file.Decls {
		f, isFunction := declaration.(*ast.FuncDecl)
		if !isFunction || qualified(f) != name {
			continue
		}
		start := f.Pos()
		if f.Doc != nil {
			start = f.Doc.Pos()
		}
		return string(code[start-file.FileStart : f.End()-file.FileStart]), nil
	}
	return "", fmt.Errorf("%s has no function %s; mend site/internal/source/methods.txt", path, name)
}

func qualified(f *ast.FuncDecl) string {
	if f.Recv == nil {
		return f.Name.Name
	}
	receiver, _, _ := strings.Cut(types.ExprString(f.Recv.List[0].Type), "[")
	return strings.TrimPrefix(receiver, "*") + "." + f.Name.Name
}

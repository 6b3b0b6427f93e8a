package fmt

import "reflect"

// Printing never fails: a mistake is reported in the output, after "%!".

func (p *printer) wrongVerb(v reflect.Value, verb rune) {
	p.write("%!" + string(verb) + "(")
	p.complaining = true
	if v.IsValid() {
		p.write(v.Type().String() + "=")
		p.value(v, 'v', true)
	} else {
		p.write("<nil>")
	}
	p.complaining = false
	p.write(")")
}

func (p *printer) unusedOperands(unused []any) {
	p.options = options{}
	separator := "%!(EXTRA "
	for _, operand := range unused {
		p.write(separator)
		if operand != nil {
			p.write(reflect.TypeOf(operand).String() + "=")
		}
		p.operand(operand, 'v')
		separator = ", "
	}
	p.write(")")
}

func (p *printer) methodPanicked(receiver any, method string, verb rune, reason any) {
	if v := reflect.ValueOf(receiver); v.Kind() == reflect.Pointer && v.IsNil() {
		p.write("<nil>")
		return
	}
	// Printing the reason panicked too, and reporting that might never end.
	if p.recovering {
		panic(reason)
	}
	p.write("%!" + string(verb) + "(PANIC=" + method + " method: ")
	saved := p.options
	p.options, p.recovering = options{}, true
	p.operand(reason, 'v')
	p.options, p.recovering = saved, false
	p.write(")")
}

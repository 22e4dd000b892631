package dataset

import "strings"

// SAS has one numeric type. Only the format that displays a variable says that
// it counts days or seconds. A format that shows the date of a datetime, such
// as DTDATE or E8601DN, still belongs to a count of seconds.
const (
	dateFormats = " DATE DAY DOWNAME JULDAY JULIAN MINGUO MONNAME MONTH MONYY NENGO QTR QTRR WEEKDATE WEEKDATX" +
		" WEEKDAY WEEKU WEEKV WEEKW WORDDATE WORDDATX YEAR YYMON B8601DA E8601DA IS8601DA ND8601DA" +
		" EURDFDD EURDFDE EURDFDN EURDFDWN EURDFMN EURDFMY EURDFWDX EURDFWKX "
	dateTimeFormats = " DATETIME DATEAMPM MDYAMPM DTDATE DTMONYY DTWKDATX DTYEAR DTYYQC EURDFDT" +
		" B8601DT B8601DN B8601DX B8601DZ B8601LX E8601DT E8601DN E8601DX E8601DZ E8601LX" +
		" IS8601DT IS8601DN IS8601DZ ND8601DT ND8601DN ND8601DZ "
	timeFormats = " TIME TIMEAMPM TOD HHMM HOUR MMSS NLTIME NLTIMAP B8601TM B8601TX B8601TZ B8601LZ" +
		" E8601TM E8601TX E8601TZ E8601LZ IS8601TM IS8601TZ IS8601LZ ND8601TM ND8601TZ "
	// These take one more letter for their separator: YYMMDDS is with slashes.
	separatedDateFormats = " DDMMYY MMDDYY YYMMDD MMYY YYMM YYQ YYQR "
)

// formatKind tells what a numeric variable holds from its format, such as "DATE9.".
func formatKind(format string) Kind {
	name := strings.ToUpper(strings.TrimRight(format, "0123456789. \x00"))
	if name == "" {
		return Number
	}
	among := func(list, name string) bool { return strings.Contains(list, " "+name+" ") }
	stem, separator := name[:len(name)-1], name[len(name)-1:]
	switch {
	case among(dateTimeFormats, name), strings.HasPrefix(name, "NLDATM"):
		return DateTime
	case among(timeFormats, name):
		return Time
	case among(dateFormats, name), among(separatedDateFormats, name), strings.HasPrefix(name, "NLDATE"),
		among(separatedDateFormats, stem) && strings.Contains("BCDNPS", separator):
		return Date
	}
	return Number
}

"""What CALL SAY can speak: the 373 entries in the list of TI's Speech Synthesizer."""

from string import ascii_lowercase

_WORDS = """
a1 about after again all am an and answer any are as assume at back base be between black blue both
bottom but buy by bye can cassette center check choice clear color come comes comma command complete
completed computer connected console correct course cyan data decide device did different diskette
do does doing done double down draw drawing each eight eighty eleven else end ends enter error
exactly eye fifteen fifty figure find fine finish finished first fit five for forty four fourteen
fourth from front games get getting give gives go goes going good goodbye got gray green guess had
hand has have head hear hello help here higher hit home how hundred hurry if in inch inches
instruction instructions is it joystick just key keyboard know large larger largest last learn left
less let like likes line load long look looks lower made magenta make me mean memory message
messages middle might module more most move must name near need negative next nine ninety no not now
number of off oh on one only or order other out over part partner parts period play plays please
point position positive press print printer problem problems program put putting randomly read read1
recorder red refer remember return rewind right round said save say says screen second see sees set
seven seventy shape shapes shift short shorter should side sides six sixty small smaller smallest so
some sorry space spaces spell square start step stop sum supposed sure take teen tell ten than that
the the1 their then there these they thing things think third thirteen thirty this three threw
through time to together tone too top try turn twelve twenty two type uhoh under understand until up
upper use vary very wait want wants way we weigh weight well were what when where which white who
why will with won word words work working write yellow yes yet you your zero
"""
_PHRASES = (
    *("good work", "handheld unit", "i win", "nice try", "ready to start", "supposed to"),
    *("texas instruments", "that is incorrect", "that is right", "try again", "what was that"),
    "you win",
)
BASIC_ENTRIES = sorted([*_WORDS.split(), *_PHRASES, *ascii_lowercase])

# How piper, and the listener, must be given some entries. A 1 marks a second way to say a word.
_LETTERS = """eigh bee see dee ee ef gee aitch eye jay kay ell em en oh pea cue ar ess tea yew vee
double-you ex why zee"""
BASIC_RESPELT = {
    **dict(
        zip(ascii_lowercase, (name.replace("-", " ") for name in _LETTERS.split()), strict=True)
    ),
    **{"a1": "uh", "read": "reed", "read1": "red", "the": "thee", "the1": "the", "uhoh": "uh oh"},
    "use": "yooz",
}

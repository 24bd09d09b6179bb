"""Random effects, which may or may not be sound."""

import re

# Each <name> stands for one of that name's phrases, which "|" parts.
COMMON = {
    "ability": "<lasting>|<lasting> if <test>|<steps>|<steps>|<head>: <steps>|<head>: <steps>"
    "|<head> and <gate>: <steps>|<gate>: <steps>|<keyword>|starts face-up",
    "head": "at combat start|at combat end|on reveal|when <cards> deals <element> damage"
    "|when <cards> deals attack damage|<cost>|<cost>|<cost> and <cost>",
    "cost": "pay 1 counter|take 10 damage and once a turn|expend <element> and once a turn"
    "|discard 1 mugic|sacrifice self|sacrifice this gear|sacrifice chosen allied creature"
    "|once a turn",
    "gate": "challenge <stat> <n>|check <stat> <n>|fail <stat> <n>|<element>|hive|brainwashed"
    "|for each player",
    "steps": "<step>|<step>|<step>, <step>|<step>, <step> if so",
    "step": "<deed>|<deed>|<deed>|may <deed>|<deed> if <test>|<lasting>"
    "|<lasting> until combat ends",
    "lasting": "<who> get <bonus>|<who> get <bonus> and <bonus>|<who> get +<n> <stat> per <cards>"
    "|<who> lose <having>|<who> cannot have <having>|<who> cannot move|<who> can move anywhere"
    "|<who> deal <n> <way> with <harm>|<who> deal nothing with <harm>|<who> take <n> <way>"
    "|<who> take <n> <way> from <harm>|<who> pay 1 <way> for first mugic"
    "|<who> cannot play <entry>|<who> add (<step>) to attacks|mugic gets untargetable"
    "|<pick> gear loses abilities|location loses abilities",
    "deed": "deal <n>|deal <n> to <who>|heal <n> to <who>|heal <n>|put 1 counter on <who>"
    "|remove 2 counters from <who>|destroy <who>|destroy <pick> gear|reveal <pick> gear"
    "|infect <who>|uninfect <who>|negate <pick> <entry>|redirect <pick> <entry>"
    "|<pick> attack deals <n>|revive <pick> discarded creature|recall <pick> discarded mugic"
    "|drop <pick> held mugic|scry 2 of <deck>|arrange 3 of <deck>|shuffle <deck>|recycle <deck>"
    "|activate hive|change location",
    "bonus": "+<n> <stat>|-<n> <stat>|<element>|<keyword>|<keyword>|an element|(<head>: <step>)",
    "keyword": "swift 1|range|defender|defender for <cards>|surprise|strike <n>|disarm"
    "|invisibility disarm|invisibility surprise|invisibility strike <n>|intimidate <stat> <n>"
    "|support <stat> <n>|exhaust <stat> <n>|<element> <n>|outperform <stat> <n>|recklessness <n>"
    "|elementproof <n>|fluidmorph|untargetable|casts for every tribe",
    "test": "any <cards>|no <cards>|any <entry>|<value> > <value>|<value> = 0|<value> < 50",
    "value": "<whose> <stat>|<whose> counters|<whose> current energy|number of <cards>",
    "whose": "own|foe's|its|its foe's",
    "who": "<cards>|<cards>|<pick> <cards>|another target creature|it",
    "cards": "self|foe|creatures|<quality> creatures|<quality> creatures|creatures with <having>"
    "|creatures without <having>|creatures on own side",
    "quality": "other|allied|enemy|engaged|adjacent|infected|uninfected|Danian|non-Minion",
    "entry": "mugic|ability|attack|mugic or ability|mugic aimed at self|mugic with one target",
    "deck": "own attack deck|enemy location deck|<pick> attack deck|<pick> location deck",
    "pick": "target|chosen|",
    "harm": "attacks|<element> attacks|first attack|mugic|abilities",
    "having": "<element>|invisibility|swift|range|recklessness|abilities",
    "stat": "courage|power|wisdom|speed|energy|disciplines",
    "element": "fire|air|earth|water",
    "way": "more|less",
    "n": "5|10|25|200",
}
# These add to the phrases above.
RARER = {
    "ability": "<trigger>: <steps>|<trigger>: <steps>|<trigger> and once a turn: <steps>"
    "|<trigger> and while <test>: <steps>|as played: <steps>; <steps>|while <test>: <lasting>"
    "|from the discards: <lasting>|on the board: <lasting>|from the discards and <head>: <steps>"
    "|on the board and <trigger>: <steps>|<picking>, <lasting>|<steps>, <steps>",
    "trigger": "at turn start|at turn end|as soon as <test>|when <event>|when <event>|as <event>"
    "|instead when <event>",
    "event": "<cards> <happens>|<cards> <happens>|creature <happens>|gear is <fate>"
    "|<cards> plays <entry>|<cards> is targeted by <entry>|attack deck gives an attack"
    "|location deck gives a location|attack deck is shuffled|hive is activated"
    "|a mugic is discarded",
    "happens": "deals damage|takes damage|takes attack damage|heals|gains energy|loses disciplines"
    "|gains an element|loses an element|gains a counter|loses a counter|is destroyed|is discarded"
    "|is revived|is infected|is relocated|leaves a space|moves|starts combat|engages"
    "|wins initiative|wins combat|wins a challenge|wins a power challenge|fails a check",
    "fate": "destroyed|discarded|turned up|turned down",
    "head": "<trigger>",
    "cost": "by (<step>) and once a turn",
    "gate": "for the opponent|for the active player|for that player|for the controller of <thing>"
    "|challenge counters 1|challenge power against wisdom 5|while <test>",
    "steps": "<step>, else (<steps>)|<picking>, <step>|mark <thing>, <step>",
    "step": "(<steps>) 2 times|may (<steps>)|(<gate>: <steps>)|(<steps>) if <test>"
    "|(<step>) per <cards>|<deed> per <tally>|<lasting> <duration>|<rare deed>|<rare deed>"
    "|<rare deed>|<rare deed>|may <rare deed>|<rare deed> if <test>",
    "duration": "during this attack|during next attack|once|while face-up",
    "lasting": "<who> <exception>|<who> <exception>|<who> <exception>|<gear> cannot be destroyed"
    "|<gear> stays hidden in combat|<gear> gets untargetable|this attack gets untargetable"
    "|hive cannot be activated|count 2 more Minion|watch <who> for (<trigger>: <step>)"
    "|<who> add <element> to attacks|<who> take exactly <n>|<who> deal exactly <n> with <harm>"
    "|<who> cannot be targeted by <entry>|<who> take 5 <way> per <tally>",
    "exception": "count as Chieftain|count as picked tribe|count as brainwashed|have no tribe"
    "|cannot heal|cannot gain counters|cannot lose elements|cannot be relocated"
    "|cannot spend counters|stay invisible to all|play attacks at random"
    "|play attacks from the deck|play attacks as first|play first attacks untargetable"
    "|fail challenges|pass stat checks|deal nothing by checks|attract attacks"
    "|can move to any empty space|lure neighbours|must enter mirage|must attack"
    "|block their space|cannot enter empty spaces|pull defenders|repel mirage|intercept range"
    "|can play from the discards|can play OverWorld mugic|cannot play alike mugic",
    "rare deed": "set <stat> of <who> to <n>|set <stat> of <who> to scanned of <cards>"
    "|put 1 token on <who>|put 2 tokens on location|deactivate hive|sacrifice <who>"
    "|sacrifice <gear>|revive <pick> discarded creature to <where>|relocate <who> to <where>"
    "|relocate <who>|relocate placed location|swap <one> and <one>|send <one> against <one>"
    "|ready <who>|conceal <gear>|equip <gear> to <one>|equip <pick> discarded gear to <one>"
    "|trade <one> and <one>|copy <played>|redirect <played>|negate <played>|steady <played>"
    "|recall <played>|bury <played>|silence <played>|<played> deals <change>"
    "|<played> becomes <element>|<played> becomes first|recall <loose>|drop <loose>|drop <gear>"
    "|banish <loose>|bury <loose>|expose <loose>|expose <gear>|play <loose>|draw 2 attacks"
    "|sink 2 of <deck>|exchange <deck>|scry 3 of <deck>|dismiss location|dismiss placed location"
    "|deal as proposed|note 2 per <tally>|flip a coin|trigger (<steps>)|stop|nothing"
    "|costs 1 less",
    "change": "<n> <way>|double|at most <n>",
    "where": "own side|an adjacent space|a space beside <cards>|the space of <cards>|mirage",
    "picking": "pick a discipline|pick another discipline|pick an element|pick a tribe"
    "|pick an element of <thing>|pick worst discipline of <thing>|pick elements of <thing>"
    "|pick scanned elements of <thing>|pick initiative discipline|pick initiative element",
    "thing": "<who>|<who>|<gear>|<played>|<loose>|<deck>|location|placed location",
    "one": "self|foe|it|engaged creature|chosen <cards>|chosen creature|target creature",
    "gear": "this gear|<pick> gear|<pick> face-up gear|that gear|gear of (<cards>)",
    "played": "<pick> <entry>|this attack|this mugic|that <entry>|it|<entry> of (<cards>)",
    "loose": "<pick> <whose pile> <pile>|<pick> <whose pile> <pile>|it|this discarded gear",
    "whose pile": "own|enemy|either|exposed|alike",
    "pile": "held mugic|held attack|discarded mugic|discarded attack|discarded gear"
    "|discarded creature|stacked attack",
    "deck": "attack deck of (<cards>)|it",
    "cards": "that creature|<anchor>|creatures <link> (<anchor>)|creatures who <past>"
    "|creatures in mirage|creatures in picked tribe",
    "anchor": "dealer|victim|marked|targeted|self|engaged creatures",
    "link": "beside|fighting|teammate of|sharing a tribe with|sharing an element with",
    "past": "moved|fought|won initiative|won combat|won a challenge",
    "quality": "unengaged|equipped|unequipped",
    "entry": "activated ability|natural ability|mugic aimed at (<cards>)|first attack",
    "test": "not <test>|own tokens is odd|hive is active|own turn|any <loose>",
    "value": "<whose> <feature>|<sum> <feature> of <thing>|amount|noted|counters spent"
    "|card points|last damage|points in top 2 of <deck>",
    "sum": "total|lowest|highest|shared",
    "feature": "scanned <stat>|worst discipline|damage|damage dealt|scanned counters|tokens"
    "|elements|tribes|points|cost",
    "tally": "<cards>|<value>|<value> plus <value>|<value> beyond 1|<value> up to 3",
    "pick": "random|optional target",
    "harm": "plain attacks|power attacks|non-attacks|activated abilities|recklessness",
    "having": "elements|defender|picked element",
    "stat": "picked discipline",
    "element": "picked element",
}


def phrase(rng, name):
    choices = "|".join(table[name] for table in (COMMON, RARER) if name in table)
    return re.sub(r"<([\w ]+)>", lambda part: phrase(rng, part[1]), rng.choice(choices.split("|")))

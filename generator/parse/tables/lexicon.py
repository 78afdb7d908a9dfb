"""The words that speak of dice and tables, by their sense. Any other word is about the game's world.

A word that ends in `*` is a verb, and stands for its regular forms too. `_` joins the words of a phrase.
"""

SENSES = {
    # Dice
    "roll": "roll* throw* thrown threw toss* chuck* roll_up rolls_up randomise* randomize*",
    "reroll": "reroll* re-roll* rethrow* rethrown re-throw* redo redone retry re-draw redraw go_again",
    "try": "try tries tried trying",
    "again": "again afresh anew once_more",
    "die": "die dice",
    "result": "result results face number numbers value values faces score scores pips",
    "shows": "show* shown come_up comes_up came_up coming_up land* get* got turns_up turn_up",
    "natural": "natural nat unmodified",
    "pattern": "snake_eyes boxcars doubles triples pairs odds evens matching_dice odd_number even_number odd_numbers "
    "even_numbers odd_results even_results odd_rolls even_rolls",
    "parity": "odd even",
    "high": "high higher highest best better larger largest greater greatest bigger biggest top strongest stronger "
    "luckier luckiest kinder kindest more_favourable more_favorable most_favourable most_favorable",
    "low": "low lower lowest worst worse smaller smallest lesser bottom weakest weaker poorer poorest least "
    "less_favourable less_favorable least_favourable least_favorable",
    "more": "more most",
    "less": "less fewer",
    "above": "above over beat* exceed* greater_than higher_than more_than better_than",
    "below": "below beneath lower_than less_than fewer_than worse_than",
    "least": "at_least",
    "min": "min minimum floor_of floored",
    "max": "max maximum cap capped caps capping at_most top_face",
    "keep": "keep* kept retain* take* taken took go_with goes_with going_with go_by accept* heed* favour* favor* "
    "prefer* suffer* apply applies applying stick_with settle_for abide_by trust* obey* stuck_with live_with",
    "read": "read* use* using consult* look* look_at look_up see find* note* refer* compare* follow* locate* read_off "
    "check_the resolve* interpret*",
    "choose": "choose* chose chosen pick* select* decide* determine* generate*",
    "count": "count* tally tallying how_many win* stand* matter* prevail* rules",
    "drop": "off_limits drop* discard* ignore* remove* ditch* omit* scratch* exclude* disregard* eliminate* reject* "
    "forget* skip* lose all_but except without throw_out throw_away throwing_out throwing_away thrown_out thrown_away "
    "set_aside setting_aside leave_out leaving_out cross_out cross_off strike_out toss_out get_rid_of scrap* dump* "
    "shed* ban* forbid* forbidden disallow* invalid void veto* refuse* avoid* other_than",
    "add": "add* plus + increase* bump*",
    "subtract": "subtract* minus - − deduct* take_away take_off reduce* knock* decrease*",
    "sum": "sum* total* totalling totalled add_up adding_up",
    "explode": "explode* ace* open-ended imploding penetrating",
    "advantage": "advantage adv advantaged",
    "disadvantage": "disadvantage disadv disadvantaged",
    "success": "success successes succeed* hit hits",
    "digits": "digit digits two-digit units tens_place tens_die",
    "middle": "middle median middling halfway midpoint midway in_between centre_die center_die",
    "arithmetic": "multiply multiplied multiplying multiplies product divide* halve* double* triple* square* average* "
    "difference flip* swap* reverse* invert* round_up round_down rounding_up rounding_down rounded closest closer "
    "nearest nearer furthest farthest majority most_common most_frequent second-highest second-lowest mirror* nudge* "
    "shift* wrap* opposite modulo",
    "become": "become* as into counts_as count_as towards toward",
    "until": "until till as_long_as so_long_as",
    "means": "mean* indicate* trigger* cause* signal* signifies bring* also fail* miss misses happen* occur* call_for "
    "calls_for leads_to lead_to",
    "tell": "tell* announce* hide* reveal* record* write* describe* narrate* share_it secret secretly hidden openly",
    "repeat": "duplicate* repeat* repeated already previous previously twice_running",
    "check": "attack attacks save saves saving saving_throw saving_throws damage initiative check checks test tests "
    "hit_points hit_dice hit_die hp ability_score ability_scores to-hit to_hit morale surprise stat stats attributes",
    "modifier": "modifier modifiers mod modify modified modifying bonus bonuses penalty penalties dms adjust*",
    # Tables
    "table": "table chart oracle",
    "tables": "tables charts lists oracles sub-tables subtables",
    "column": "column col",
    "columns": "columns cols",
    "part": "heading header category list side half part section field aspect trait element detail word component "
    "feature sense quality facet factor ingredient property prompt descriptor piece characteristic attribute syllable",
    "parts": "headings headers categories sides halves parts sections fields aspects traits elements details words "
    "components pieces characteristics syllables questions prompts",
    "row": "row rows line lines",
    "fitting column": "along_the_top across_the_top top_row",
    "entry": "entry entries cell cells option options",
    "across": "across along straight_across horizontally",
    "left": "left left-hand leftmost",
    "right": "right right-hand rightmost",
    "apart": "separate separately independent independently individual individually apart own itself themselves "
    "unrelated unconnected unlinked nothing_to_do alone different fresh new distinct in_turn one_by_one one_at_a_time "
    "isolation no_bearing no_connection no_relation",
    "together": "together linked connected related tied bound paired belong* go_together goes_together match line_up "
    "correspond unit",
    "combine": "combine* join* merge* pair_up pair_them string_together stitch* splice* assemble* glue* mash*",
    "random": "random randomly at_random",
    "mix": "row_to_row mix mixing mix_and_match mix-and-match combination combinations permutations spark_table "
    "spark_tables",
    "whole": "whole entire full complete everything",
    "same": "same share* shared",
    "fitting columns": "alternatives",
    "fitting": "best_fits best_suits best_matches appropriate relevant matching corresponding corresponds correct "
    "proper applicable specified indicated current currently suits suitable fits fitting matches present",
    "depend": "depend* according based_on vary varies differ differs cross-reference* cross-index* cross_reference",
    "or high": "and_up or_up and_upward and_upwards",
    "0": "zero zeroes zeros nought",
    "the x": "the_odds the_best_of_it to_save",
    # Grammar
    "a": "a an",
    "1": "single lone",
    "2": "pair couple",
    "1 times": "once",
    "2 times": "twice",
    "3 times": "thrice",
    "times": "times",
    "the": "the your their its his her our",
    "this": "this these following here",
    "that": "that those",
    "each": "each every apiece",
    "all": "all both",
    "any": "any anything",
    "either": "either",
    "another": "another extra additional second further bonus_die",
    "other": "other others next remainder rest remaining third fourth last",
    "first": "first",
    "only": "only solely",
    "which": "which whichever what whatever",
    "it": "it",
    "them": "them they",
    "you": "you yourself everyone we he she i gm gms dm referee warden judge keeper player players party",
    "is": "is are be been being was were it's that's they're you're",
    "has": "it_takes has have having need* require* give* given gain* grant* impose* make* made making",
    "not": "not never no nor neither don't doesn't didn't isn't aren't can't cannot won't needn't shouldn't mustn't "
    "nothing none rather_than instead_of no_need_to",
    "may": "may can could might feel_free optional optionally alternatively variant if_you_like if_you_prefer "
    "if_you_want if_you_wish if_desired lets let_you allow*",
    "instead": "instead",
    "otherwise": "otherwise normally usually ordinarily by_default",
    "if": "if unless while during in_case provided",
    "if x": "at_night after_dark by_day by_night after_nightfall",
    "if the": "should_the",
    "if you": "should_you",
    "if a": "should_a should_an should_any",
    "when": "when whenever anytime each_time every_time any_time",
    "and": "and &",
    "then": "then so afterwards",
    "but": "but though although however",
    "or": "or",
    "of": "of out_of",
    "on": "on upon onto down against",
    "in": "in within inside outside near",
    "under": "under",
    "at": "at after before",
    "for": "for",
    "per": "per",
    "from": "from between",
    "to": "to",
    "by": "by",
    "with": "with w/",
    "aside": "aside away out off",
    ",": ", ; : ( ) — – . ! ?",
    "": "just simply always up please really actually will must do does should ever now very still there go_ahead_and "
    "exactly straight ordinary standard plain",
}

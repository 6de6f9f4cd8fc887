"""The words that rating scales are made of, in the languages that surveys are written in.

An answer is a quality with modifiers: "somewhat" × "disagree". Only the order of the strengths matters.
"""

# Nothing here is shown.

import re
from collections.abc import Mapping
from functools import lru_cache

from pcadesk.data.guessing.vocabulary import folded

ANY = ""  # the family of the words that any scale may use

_PUNCTUATION = re.compile(r"""[\s!"#%&()*,./:;?\[\]_«»¡¿“”、。・–—-]+""")


@lru_cache(maxsize=4096)
def answer_key(answer: str) -> str:
    """The same for answers that differ only in case, accents, spaces and punctuation. `-1` is not `1`."""
    text = re.sub("['’`]", "", folded(answer)).replace("ı", "i")
    sign = "-" if re.match(r"\(?[-−]\d", text) else ""
    return sign + _PUNCTUATION.sub(" ", text).strip()


def _phrases(text: str) -> list[str]:
    return [answer_key(phrase) for phrase in text.split(",")]


def _strengths(lists: Mapping[float, str]) -> dict[str, float]:
    return {phrase: strength for strength, text in lists.items() for phrase in _phrases(text)}


# Each multiplies the strength of its quality. Standing alone, they make a scale of intensity.
MODIFIERS = _strengths(
    {
        -3: """not at all, none at all, none, nada, nada en absoluto, para nada, en absoluto, pas du tout,
            überhaupt nicht, gar nicht, per niente, per nulla, helemaal niet, совсем не, hiç, wcale nie,
            wcale, 一点也不, 一点都不, 根本不, 完全没有, 没有, 沒有, 无, 無""",
        -1: "not, no, non, less, nicht, não, pas, niet, не, nie, tidak, không, değil, غير, لا, 不",
        -0.5: """not very, not so, not too, not that, not really, not quite, not much, not particularly,
            little, hardly, poco, pouco, no muy, não muito, peu, pas très, pas vraiment, wenig, weniger,
            kaum, nicht so, nicht sehr, weinig, не очень, kurang, tidak terlalu, 不太, 不大, 不很, 不是很,
            不怎么""",
        0.3: """slightly, slight, a little, a little bit, a bit, mildly, mild, ligeramente, un poco,
            um pouco, leve, un peu, légèrement, ein wenig, ein bisschen, un po, een beetje, немного,
            sedikit, biraz, 有点, 有點, 有一点, 稍微, 略微, 轻度, 少し""",
        0.5: """somewhat, some, to some extent, partly, partially, tend to, probably, algo, parcialmente,
            en parte, em parte, plutôt, eher, etwas, teilweise, parzialmente, enigszins, скорее, частично,
            raczej, agak, cukup, kısmen, 有些, 基本, 部分, 还算, やや, あまり, どちらかといえば,
            どちらかというと, 약간, 다소, 별로""",
        0.6: """moderately, moderate, a moderate amount, moderadamente, medianamente, moderado,
            moyennement, modérément, mäßig, mittelmäßig, умеренно, 中度""",
        0.7: "fairly, rather, assez, ziemlich, abbastanza, redelijk, довольно, 比较, 比較, 较, 較, 대체로",
        0.8: "mostly, largely, überwiegend, größtenteils",
        0.9: "quite a bit",
        1: "quite, more, i, i am, ich, je suis, estoy, я, saya",
        1.2: "much",
        1.4: "bastante, considerably, かなり",
        1.8: "a lot, mucho, beaucoup, 很",
        2: """very, strongly, highly, really, severe, severely, muy, muito, fortemente, très, fortement,
            sehr, stark, molto, zeer, heel, erg, очень, bardzo, sangat, çok, rất, بشدة, جدا, 非常, 十分,
            重度, とても, 非常に, 強く, 大変, 매우, 아주""",
        2.6: """extremely, a great deal, extremadamente, extremamente, muchísimo, extrêmement, äußerst,
            extrem, estremamente, moltissimo, крайне, 极其, 極其, 极度, 极, 極""",
        3: """completely, totally, entirely, fully, absolutely, definitely, totalmente, completamente,
            plenamente, tout à fait, totalement, complètement, voll, völlig, voll und ganz, vollkommen,
            vollständig, del tutto, helemaal, volledig, полностью, совершенно, абсолютно, категорически,
            zdecydowanie, całkowicie, kesinlikle, tamamen, hoàn toàn, 完全, 全く, まったく, 전혀""",
    }
)

FAMILIES: dict[str, dict[float, str]] = {
    ANY: {
        -9: """never, nunca, jamás, jamais, nie, niemals, mai, nooit, никогда, nigdy, tidak pernah, asla,
            hiçbir zaman, không bao giờ, أبدا, 从不, 从来不, 从未, 从来没有, 從不, 從未, 全くない""",
        -5: """almost never, hardly ever, casi nunca, quase nunca, presque jamais, fast nie, quasi mai,
            bijna nooit, почти никогда, hampir tidak pernah, 几乎不, 几乎没有, 几乎从不, 幾乎不,
            ほとんどない""",
        -1.1: """rarely, seldom, infrequently, raramente, rara vez, raras veces, pocas veces, poucas vezes,
            rarement, selten, zelden, редко, rzadko, jarang, nadiren, hiếm khi, نادرا, 很少, 较少""",
        -0.3: """occasionally, once in a while, ocasionalmente, de vez en cuando, occasionnellement,
            gelegentlich, af en toe, изредка, 偶尔, 偶爾, たまに""",
        -0.1: """sometimes, some of the time, a veces, algunas veces, às vezes, algumas vezes, parfois,
            quelquefois, manchmal, a volte, qualche volta, soms, иногда, czasami, czasem, kadang-kadang,
            kadang, bazen, thỉnh thoảng, أحيانا, 有时, 有时候, 有時, 時々, ときどき, 가끔""",
        0: """neutral, neither, undecided, indifferent, average, medium, fair, ok, okay, so-so, maybe,
            perhaps, about the same, same, no change, might or might not, neutro, neutra, indiferente,
            indeciso, regular, medio, média, razoável, tal vez, talvez, más o menos, mais ou menos, neutre,
            moyen, peut-être, teils teils, teils, weder noch, mittel, unentschieden, vielleicht, neutrale,
            neutraal, нейтрально, средне, netral, biasa, biasa saja, ragu-ragu, ragu, sedang, cukup baik,
            mungkin, kararsızım, orta, bình thường, trung lập, محايد, 一般, 中立, 中等, 普通, 还行, 无所谓,
            どちらともいえない, どちらとも言えない, どちらでもない, ふつう, 보통, 보통이다""",
    },
    "agreement": {
        -1: """disagree, en desacuerdo, desacuerdo, discordo, en désaccord, désaccord, in disaccordo,
            lehne ab, oneens, mee oneens, katılmıyorum, أعارض, 反对, 反對, そう思わない, 思わない,
            当てはまらない, あてはまらない, 그렇지 않다, 아니다, 동의하지 않는다""",
        1: """agree, de acuerdo, concordo, de acordo, d'accord, en accord, d'accordo, stimme zu, trifft zu,
            eens, mee eens, согласен, согласна, zgadzam się, się zgadzam, setuju, katılıyorum, đồng ý,
            موافق, أوافق, 同意, 赞同, 赞成, 认同, 贊同, 認同, 符合, そう思う, 思う, 当てはまる, あてはまる,
            그렇다, 동의한다""",
    },
    "satisfaction": {
        -1: """dissatisfied, unsatisfied, insatisfecho, insatisfeito, insatisfait, unzufrieden,
            insoddisfatto, ontevreden, niezadowolony, 不満, 불만족""",
        1: """satisfied, satisfecho, satisfeito, satisfait, zufrieden, soddisfatto, tevreden, zadowolony,
            puas, hài lòng, 满意, 滿意, 満足, 만족""",
    },
    "frequency": {
        0.1: "about half the time, half the time",
        1: """often, frequently, a menudo, frecuentemente, con frecuencia, muchas veces, frequentemente,
            muitas vezes, souvent, oft, häufig, spesso, vaak, часто, często, sering, sık sık, sıklıkla,
            thường xuyên, غالبا, 经常, 常常, 經常, よくある, 자주""",
        2.5: "usually, generalmente, geralmente, meistens, meestal, обычно, genellikle, 通常",
        2.7: "most of the time",
        5: """almost always, nearly always, casi siempre, quase sempre, presque toujours, fast immer,
            quasi sempre, bijna altijd, почти всегда, 几乎总是""",
        9: """always, all the time, all of the time, every time, siempre, sempre, toujours, immer, altijd,
            всегда, zawsze, selalu, her zaman, luôn luôn, دائما, 总是, 總是, 一直, いつも, 항상""",
    },
    "quality": {
        -3: "terrible, awful, pésimo, péssimo, ужасно",
        -1: """poor, bad, worse, below average, negative, malo, mala, mal, ruim, mau, mauvais, schlecht,
            scarso, slecht, плохо, źle, buruk, kötü, 差, 负面, 悪い, 나쁘다""",
        0.4: "satisfactory, acceptable, adequate, aceptable, befriedigend, удовлетворительно",
        1: """good, better, above average, positive, bueno, buena, bien, bom, boa, bon, gut, buono, goed,
            хорошо, dobrze, baik, iyi, 好, 良好, 正面, 正向, 良い, よい, 좋다""",
        3: "excellent, excelente, ótimo, ausgezeichnet, ottimo, uitstekend, отлично, 优秀",
    },
    "level": {
        -1: "low, lower, bajo, baja, baixo, baixa, faible, niedrig, gering, basso, низкий, rendah, 低, 低い",
        1: "high, higher, alto, alta, élevé, hoch, высокий, tinggi, 高, 高い",
    },
    "ease": {
        -1: "difficult, hard, difícil, difficile, schwer, schwierig, сложно, трудно, sulit, 难, 困难, 難しい",
        1: "easy, fácil, facile, leicht, einfach, легко, mudah, 容易, 简单, 簡単",
    },
    "yes": {
        -1: "nein, nee, нет, hayır, 否, いいえ, 아니오, 아니요",
        1: "yes, sí, sim, oui, ja, да, tak, ya, iya, evet, có, نعم, 是, はい, 예",
    },
    "truth": {-1: "false, untrue, falso, faux, falsch", 1: "true, verdadero, verdadeiro, vrai, wahr"},
    # In times a year, as the rates that are worked out from their words.
    "rate": {
        80: "several days, a few days, some days",
        230: "more than half the days, most days",
        330: "nearly every day, almost every day",
    },
}
QUALITIES = {
    phrase: (family, strength)
    for family, lists in FAMILIES.items()
    for phrase, strength in _strengths(lists).items()
}
SYMMETRIC = ("agreement", "satisfaction")  # the families whose scales mirror each other about the middle
NEITHER = re.compile(r"neither .+|(?:ni|nem|ne|ни|noch|ani) .+ (?:ni|nem|ne|ни|noch|ani) .+|weder .+|既不.+")
NEGATING_PREFIX = re.compile(r"(?:un|dis|des|in|im|ir|on|nie|не|me)(.{4,})")

PERIODS = _strengths(
    {
        365: "day, daily, everyday, día, diario, diariamente, jour, jours, tag, täglich, день, hari, 天, 日",
        52: """week, weekly, semana, semanal, semanalmente, semaine, woche, wöchentlich, неделю, minggu,
            周, 週""",
        12: """month, monthly, mes, mensual, mensualmente, mensalmente, mois, monat, monatlich, месяц,
            bulan, 月""",
        4: "quarter, quarterly",
        1: "year, yearly, annually, año, an, jahr, jährlich, год, tahun, 年",
    }
)
TIMES = _strengths(
    {
        1: "once, every, una vez, uma vez, une fois, einmal, раз, sekali, todos, tous, 一次, 每",
        2: "twice, two, zweimal, 两次",
        3: """few, several, multiple, three, varias, várias, algumas, plusieurs, mehrmals, несколько, 几次,
            多次""",
    }
)

# The middle of a scale that has no other, and otherwise no answer.
UNSURE = frozenset(
    _phrases(
        """unsure, not sure, uncertain, I am unsure, I'm unsure, I am not sure, I'm not sure, no opinion,
        no estoy seguro, unsicher, затрудняюсь ответить, trudno powiedzieć, nie mam zdania, 不确定, 不確定,
        说不清, 不一定"""
    )
)
# How an answer that is none begins, and the short ones in whole.
NO_ANSWER_OPENINGS = tuple(
    _phrases(
        """don't know, do not know, don't remember, do not remember, can't remember, don't recall,
        prefer not, would prefer not, rather not, would rather not, can't say, can't tell, cannot say,
        cannot judge, not applicable, no answer, no response, refused, no sabe, no aplica, no se aplica,
        prefiero no, não sei, não sabe, não se aplica, prefiro não, je ne sais pas, ne sais pas,
        ne sait pas, sans avis, sans objet, sans opinion, non applicable, non concerné, weiß nicht,
        weiß ich nicht, ich weiß nicht, ich weiß es nicht, keine Angabe, keine Antwort, kann ich nicht,
        weet niet, weet ik niet, не знаю, nie wiem, nie dotyczy, tidak tahu, bilmiyorum, fikrim yok,
        不知道, 不适用, 不適用, 不清楚, わからない, 分からない, 모름, 잘 모르겠다, 해당 없음"""
    )
)
NO_ANSWERS = frozenset(
    _phrases(
        """, n/a, na, nan, null, dk, missing, unknown, does not apply, doesn't apply, no sé, no lo sé,
        ns/nc, non so, nvt, n.v.t., 跳过, 空"""
    )
)

"""From a title and what the user knows of it to the question that is ranked."""

from dataclasses import dataclass

from clal.encoder.model import shipped_encoder
from clal.indexes import Indexes
from clal.language.definitions import english_kind
from clal.language.dictionary import Dictionary
from clal.language.spelling import plain_words
from clal.language.titles import split_title
from clal.query.context import Context
from clal.query.describe import Question
from clal.query.resolve import Resolver, Subject
from clal.query.translate import Translation, Translator
from clal.results import Candidate
from indexer.embeddings.nearest import quantised
from indexer.embeddings.vectors import unit
from indexer.text import fold

_ENTRIES_READ = 20


@dataclass
class ContextReader:
    indexes: Indexes
    resolver: Resolver
    translator: Translator

    def informed(self, question: Question, context: Context) -> Question:
        """The context chooses among the title's articles or, failing that, its translations."""
        subject, translation, hints = question.subject, question.translation, context.hints
        senses = self.resolver.senses_of(subject)
        if any(each is not subject for each in senses) and (sense := self._meant(senses, context)):
            # Its own qualifier now says what the hints did.
            subject, hints = sense, hints if sense is subject else []
            if not (translation.is_given or sense is question.subject):
                translation = self.translator.translate(sense)

        if len(translation.guesses) > 1 and not (translation.stated or subject.ambiguous):
            translation = self._fitted(subject, translation, context)
            hints = [] if translation.stated else hints
        return Question(
            subject,
            translation,
            hints,
            other_kinds=context.other_kinds,
            lead=context.lead,
            context=context,
            is_settled=subject is not question.subject or translation != question.translation,
        )

    def _meant(self, senses: list[Subject], context: Context) -> Subject | None:
        """Of a sense whose article is not stored, its language link says most."""
        linked = ([] if each.article else self.translator.offline(each).stated for each in senses)
        return context.sense(senses, list(map(" ".join, linked)))

    def _fitted(self, subject: Subject, translation: Translation, context: Context) -> Translation:
        baike, dictionary = self.indexes.store.baike, self.indexes.dictionary
        words = " ".join(plain_words(split_title(subject.headword or subject.title)[0]))
        names = [*translation.guesses, *dictionary.every_translation(words)]
        described = {
            name: [
                *(name, " ".join(dictionary.glosses(fold(name)))),
                *(entry.lead for entry in baike.at(baike.titled(name)).values()),
            ]
            for name in names
        }
        fitting, related = context.fitting(described)
        fitting += [title for title in self._synonyms(words, related) if title not in fitting]
        titles = list(filter(baike.titled, fitting))
        if len(titles) == 1 and len(related) < len(described):
            # The context has ruled the other meanings out, and so has named the entry.
            return Translation(titles, titles, "dictionary")
        return translation._replace(guesses=titles or fitting or translation.guesses)

    def _synonyms(self, words: str, names: list[str]) -> list[str]:
        """Titles that the dictionary glosses with the word, and whose lead uses one of `names`."""
        if not self.indexes.dictionary.is_term(words):
            return []  # A gloss that ends in a name is of something else: a palace in Beijing.
        asked = quantised(unit(shipped_encoder().names([words])))
        [nearest] = self.indexes.entries.nearest.search(asked, _ENTRIES_READ)
        return [
            entry.title
            for entry in self.indexes.store.baike.at(list(nearest)).values()
            if any(len(name) > 1 and name in entry.lead for name in names)
            and any(
                gloss.endswith(f" {words}")
                for gloss in self.indexes.dictionary.glosses(fold(entry.title))
            )
        ]


def is_about_another(question: Question, leader: Candidate, dictionary: Dictionary) -> bool:
    """A name means the same in any sentence but one that defines it. An ordinary word does not."""
    context, article = question.context, question.subject.article
    if not context:
        return False
    texts = _descriptions(question, leader)
    kind = "" if context.definition in texts[1] else english_kind("", "", context.definition)
    if {kind, leader["kind"]} == {"place", "person"}:
        return True
    if context.denies(texts, as_other_kind=bool(kind) and leader["kind"] not in ("", kind)):
        return True
    if leader["kind"] == "place" and (kind == "place" or not article):
        # Places share their names, and differ in where they lie.
        regions = {n: dictionary.look_up(" ".join(plain_words(n))) for n in context.defining_names}
        chinese = [word for words in regions.values() for word in words if len(word) > 1]
        if chinese and not any(fold(name) in fold("".join(texts)) for name in [*regions, *chinese]):
            return True
    is_word = leader["features"].get("query_is_term") and " " not in question.subject.title
    return bool(is_word) and context.is_unrelated(texts)


def without_hints(question: Question) -> Question | None:
    """As a qualifier, `city` tells the models that the best-known Beijing is not meant."""
    context = question.context
    if context and context.is_general and (question.hints or question.lead):
        return question._replace(hints=[], lead="")
    return None


def is_borne_out(question: Question, leader: Candidate) -> bool:
    return bool(question.context and question.context.suits(_descriptions(question, leader)))


def _descriptions(question: Question, leader: Candidate) -> list[str]:
    article = question.subject.article
    return [f"{leader['sense']} {leader['summary']}", article.lead if article else ""]

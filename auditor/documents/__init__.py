"""Files become blocks, and blocks become sentences."""

from auditor.documents.document import Block, Document, Sentence
from auditor.documents.loading import load_document
from auditor.documents.sentences import split_sentences

__all__ = ["Block", "Document", "Sentence", "load_document", "split_sentences"]

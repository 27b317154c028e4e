"""The languages: reading trees and first-order trees, with their parsers, printers and constraints."""

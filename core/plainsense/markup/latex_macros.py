"""What LaTeX's macros and environments do to prose. Characters and accents come from pylatexenc's tables."""

from functools import cache, lru_cache
from typing import Any, Literal

Role = Literal["text", "heading", "aside", "atom", "citation", "hidden", "break", "definition"]


def _table(listed: dict[tuple[Role, int], str]) -> dict[str, tuple[Role, int]]:
    return {name: row for row, names in listed.items() for name in names.split()}


MACROS = _table(
    {
        ("text", 1): """emph textbf textit textsl textsc textsf textrm textup textmd textnormal underline uline mbox
            fbox makebox framebox text textsuperscript textsubscript hyperref alert hl MakeUppercase centerline""",
        ("text", 2): "href hyperlink hypertarget textcolor colorbox parbox raisebox scalebox rotatebox foreignlanguage",
        ("text", 3): "multicolumn multirow resizebox fcolorbox",
        ("heading", 1): """part chapter section subsection subsubsection paragraph subparagraph title subtitle caption
            subcaption frametitle framesubtitle""",
        ("heading", 2): "captionof",
        ("aside", 1): "footnote footnotetext marginpar thanks todo",
        ("atom", 1): """texttt url nolinkurl path code ref eqref pageref autoref nameref vref cref Cref gls Gls glspl
            Glspl ac acs acl acp acrshort acrlong si num unit ang citet textcite citeauthor ensuremath""",
        ("atom", 2): "SI qty mintinline numrange crefrange",
        ("citation", 1): "cite citep parencite autocite footcite",
        ("hidden", 0): """em it bf sl sc sf rm tt itshape bfseries slshape scshape upshape mdseries sffamily rmfamily
            ttfamily normalfont tiny scriptsize footnotesize small normalsize large Large LARGE huge Huge centering
            raggedright raggedleft noindent indent protect relax xspace sloppy selectfont footnotemark nobreak
            allowbreak pagebreak nopagebreak makeatletter makeatother phantomsection ignorespaces unskip pause strut
            else fi - / @ !""",
        ("hidden", 1): """label index glossary vspace hspace color phantom nocite pagestyle thispagestyle pagenumbering
            includegraphics stepcounter refstepcounter rowcolor cellcolor selectlanguage usepackage documentclass
            hypersetup lstset captionsetup graphicspath bibliographystyle enlargethispage""",
        ("hidden", 2): "setlength addtolength setcounter addtocounter rule fontsize markboth",
        ("hidden", 3): "addcontentsline definecolor",
        ("break", 0): """par hline toprule midrule bottomrule endhead endfirsthead endfoot endlastfoot newpage clearpage
            cleardoublepage maketitle tableofcontents listoffigures listoftables printindex printbibliography appendix
            frontmatter mainmatter backmatter smallskip medskip bigskip vfill tabularnewline""",
        ("break", 1): """input include subfile bibliography lstinputlisting verbatiminput cline cmidrule author date
            bibitem""",
        ("break", 2): "inputminted import",
        ("definition", 1): "def gdef edef xdef",
        ("definition", 2): "newcommand renewcommand providecommand DeclareRobustCommand DeclareMathOperator newtheorem",
        ("definition", 3): "newenvironment renewenvironment NewDocumentCommand RenewDocumentCommand",
    }
)
"""For each macro, its role and how many arguments it takes. Where an argument is shown, it is the last."""

SPACES = frozenset({" ", "\n", "\t", ",", ";", ":", "quad", "qquad", "hfill", "newline", "linebreak", "space", "and"})
VERBATIM = frozenset(
    """verbatim Verbatim BVerbatim lstlisting minted alltt comment filecontents tikzpicture picture pspicture
    circuitikz bytefield algorithmic thebibliography""".split()
)
MATHS = frozenset("math displaymath equation eqnarray align alignat flalign gather multline".split())
TABLES = {"tabular": 1, "tabular*": 2, "tabularx": 2, "tabulary": 2, "longtable": 1, "tblr": 1, "supertabular": 1}
ENVIRONMENT_ARGUMENTS = {
    **TABLES,
    "minipage": 1,
    "subfigure": 1,
    "wrapfigure": 2,
    "multicols": 1,
    "column": 1,
    "list": 2,
}

_CHARACTERS = {**{mark: mark for mark in "%&#_${}"}, "S": "§", "P": "¶", "copyright": "©"}


@cache
def _converter() -> Any:
    from pylatexenc.latex2text import LatexNodes2Text

    return LatexNodes2Text()


@lru_cache(maxsize=1024)
def character(name: str) -> str | None:
    """What a macro without arguments prints, if that is a character."""
    specification = _converter().latex_context.get_macro_spec(name)
    printed = _CHARACTERS.get(name) or getattr(specification, "simplify_repl", None)
    return printed if isinstance(printed, str) and len(printed) == 1 else None


@lru_cache(maxsize=1024)
def accented(written: str) -> str:
    return str(_converter().latex_to_text(written))

"""The OAuth endpoints: the consent page, tokens and revocation. Any client ID and secret will do."""

from collections.abc import Mapping
from html import escape
from urllib.parse import parse_qsl, urlencode

from fastapi import Request, Response
from fastapi.responses import HTMLResponse, JSONResponse, PlainTextResponse, RedirectResponse

from connectors.sandbox.company import Company
from connectors.sandbox.oauth import Tokens
from connectors.sandbox.planned_faults import FaultPlan

_SCOPE = "com.intuit.quickbooks.accounting"
_PAGE = """<!doctype html><html lang="en"><meta charset="utf-8"><meta name="color-scheme" content="light dark">
<title>Practice company</title><body style="font: 1rem/1.7 system-ui; max-width: 32rem; margin: 15vh auto">
<h1>Connect a practice company</h1><p>This page stands in for Intuit's. Choose the company to connect.</p>
<ul>{choices}</ul><p><a href="{cancel}">No, thanks</a></p></body></html>"""


class Authorizer:
    def __init__(self, companies: Mapping[str, Company], tokens: Tokens, faults: FaultPlan) -> None:
        self._companies, self._tokens, self._faults = companies, tokens, faults

    async def consent(self, request: Request) -> Response:
        """Lists the companies. Each links back here with `realm`, which is the choice."""
        asked = request.query_params
        redirect_uri = asked.get("redirect_uri", "")
        is_whole = asked.get("client_id") and asked.get("state") and redirect_uri.startswith(("http://", "https://"))
        if not (is_whole and asked.get("response_type") == "code" and _SCOPE in asked.get("scope", "").split()):
            wanted = f"client_id, state, redirect_uri, response_type=code and scope={_SCOPE}"
            return PlainTextResponse(f"An authorization request needs {wanted}.", 400)

        def back(**answer: str) -> str:
            return f"{redirect_uri}{'&' if '?' in redirect_uri else '?'}{urlencode(answer | {'state': asked['state']})}"

        if (realm := asked.get("realm", "")) in self._companies:
            return RedirectResponse(back(code=self._tokens.authorize(realm, redirect_uri), realmId=realm), 302)
        choices = "".join(
            f'<li><a href="?{escape(urlencode({**asked, "realm": realm}))}">'
            f"{escape(str(company.setting('CompanyInfo').get('CompanyName')))}</a></li>"
            for realm, company in self._companies.items()
        )
        return HTMLResponse(_PAGE.format(choices=choices, cancel=escape(back(error="access_denied"))))

    async def grant(self, request: Request) -> Response:
        form = dict(parse_qsl((await request.body()).decode(errors="replace")))
        if not _has_keys(request):
            return JSONResponse({"error": "invalid_client"}, 401)
        if form.get("grant_type") == "authorization_code":
            grant = self._tokens.exchange(form.get("code", ""), form.get("redirect_uri", ""))
        elif form.get("grant_type") == "refresh_token":
            with_grace = not self._faults.take(["kill_refresh_token"], request.method, request.url.path)
            grant = self._tokens.refresh(form.get("refresh_token", ""), with_grace=with_grace)
        else:
            return JSONResponse({"error": "unsupported_grant_type"}, 400)
        return JSONResponse(grant) if grant else JSONResponse({"error": "invalid_grant"}, 400)

    async def revoke(self, request: Request) -> Response:
        if not _has_keys(request):
            return JSONResponse({"error": "invalid_client"}, 401)
        try:
            self._tokens.revoke(str((await request.json())["token"]))
        except (ValueError, LookupError, TypeError):
            return JSONResponse({"error": "invalid_request"}, 400)
        return Response()

    async def discovery(self, request: Request) -> Response:
        """Intuit's OAuth library wants all of these addresses, though OpenID's own are not served."""
        base = request.base_url
        served = {
            "authorization_endpoint": f"{base}connect/oauth2",
            "token_endpoint": f"{base}oauth2/v1/tokens/bearer",
            "revocation_endpoint": f"{base}v2/oauth2/tokens/revoke",
        }
        return JSONResponse(dict.fromkeys(("issuer", "userinfo_endpoint", "jwks_uri"), f"{base}oauth2/v1") | served)


def _has_keys(request: Request) -> bool:
    return request.headers.get("authorization", "").startswith("Basic ")
